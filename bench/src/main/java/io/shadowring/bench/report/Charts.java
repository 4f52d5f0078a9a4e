package io.shadowring.bench.report;

import io.shadowring.bench.measure.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws SVG charts. */
public final class Charts {
    private static final int PLOT_WIDTH = 780;
    private static final int PLOT_HEIGHT = 180;
    private static final int AXIS_MARKS = 4;
    private static final int LONGEST_BAR = 520;
    private static final int ROW_HEIGHT = 24;
    private static final int HEADING_HEIGHT = 40;

    /** One bar; ours is drawn in the accent colour. */
    public record Bar(String label, double value, boolean ours) {}

    /** Bars on a common linear scale. */
    public record Panel(String heading, List<Bar> bars) {}

    private Charts() {}

    /** A stand-alone picture of panels, one below the other. */
    public static String bars(List<Panel> panels) {
        List<Map<String, ?>> drawn = new ArrayList<>();
        int top = 0;
        for (Panel panel : panels) {
            double longest = panel.bars().stream().mapToDouble(Bar::value).max().orElse(0);
            List<Map<String, ?>> bars = new ArrayList<>();
            for (Bar bar : panel.bars()) {
                bars.add(Map.of(
                        "y", bars.size() * ROW_HEIGHT,
                        "label", bar.label(),
                        "length", pixels(Math.max(1, longest == 0 ? 0 : bar.value() / longest * LONGEST_BAR)),
                        "value", Numbers.format(bar.value()),
                        "ours", bar.ours()));
            }
            drawn.add(Map.of("top", top, "heading", panel.heading(), "bars", bars));
            top += HEADING_HEIGHT + bars.size() * ROW_HEIGHT;
        }
        return Templates.fill("bars.mustache", Map.of("height", top + ROW_HEIGHT / 2, "panels", drawn));
    }

    /** What {@code report.mustache} needs to draw a series: its means as a line over its peaks as an area. */
    static Map<String, ?> overTime(String heading, Series series) {
        double[] means = IntStream.range(0, series.buckets())
                .mapToDouble(series::mean)
                .sorted()
                .toArray();
        double highest = means.length == 0 ? 0 : means[means.length - 1];
        double usual = means.length == 0 ? 0 : means[means.length * 95 / 100];
        // One pause would otherwise flatten the whole line.
        highest = usual > 0 ? Math.min(highest, 2 * usual) : highest;
        double step = roundUp(highest * 1.1 / AXIS_MARKS);
        double top = step * AXIS_MARKS;
        double peak = IntStream.range(0, series.buckets())
                .mapToDouble(series::peak)
                .max()
                .orElse(0);
        List<Map<String, ?>> levels = new ArrayList<>();
        for (int mark = 0; mark <= AXIS_MARKS; mark++) {
            levels.add(Map.of("y", PLOT_HEIGHT - PLOT_HEIGHT * mark / AXIS_MARKS, "text", Numbers.format(step * mark)));
        }
        List<Map<String, ?>> marks = new ArrayList<>();
        long stride = (long) Math.max(1, roundUp(series.count() / 8.0));
        for (long tick = 0; tick <= series.count(); tick += stride) {
            marks.add(Map.of("x", x(series, tick), "text", Numbers.format((double) tick)));
        }
        return Map.of(
                "heading",
                heading,
                "levels",
                levels,
                "marks",
                marks,
                "means",
                points(series, series::mean, top),
                "peaks",
                points(series, series::peak, top),
                "cut",
                peak > top ? List.of(Numbers.format(peak)) : List.of(),
                "merged",
                series.width() > 1,
                "width",
                series.width());
    }

    private static String points(Series series, IntToDoubleFunction value, double top) {
        return IntStream.range(0, series.buckets())
                .mapToObj(bucket -> {
                    String y = pixels(PLOT_HEIGHT * (1 - Math.min(1, value.applyAsDouble(bucket) / top)));
                    long start = bucket * series.width();
                    return x(series, start) + "," + y + " " + x(series, start + series.width()) + "," + y;
                })
                .collect(Collectors.joining(" "));
    }

    private static String x(Series series, long tick) {
        return pixels(PLOT_WIDTH * Math.min(1, (double) tick / Math.max(1, series.count())));
    }

    /** The nearest of 1, 2, 3, 5 or 10 times a power of ten that is no smaller. */
    private static double roundUp(double value) {
        if (value <= 0) {
            return 1;
        }
        double unit = Math.pow(10, Math.floor(Math.log10(value)));
        return unit
                * IntStream.of(1, 2, 3, 5)
                        .filter(n -> n * unit >= value)
                        .findFirst()
                        .orElse(10);
    }

    private static String pixels(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
