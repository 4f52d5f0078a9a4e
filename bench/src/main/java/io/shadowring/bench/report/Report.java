package io.shadowring.bench.report;

import io.shadowring.bench.measure.Series;
import java.util.List;
import java.util.Map;

/**
 * One run as a self-contained web page.
 *
 * @param facts the summary, as labelled lines in order
 * @param propertyBytes each property's share of what one client is sent in a tick
 */
public record Report(
        String title, Map<String, String> facts, Series tickMicros, Series bytes, Map<String, Double> propertyBytes) {

    public String html() {
        double total =
                propertyBytes.values().stream().mapToDouble(Double::doubleValue).sum();
        double largest = propertyBytes.values().stream()
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        List<Map<String, String>> properties = propertyBytes.entrySet().stream()
                .filter(property -> property.getValue() > 0)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(property -> Map.of(
                        "name", property.getKey(),
                        "bytes", Numbers.format(property.getValue()),
                        "share", Numbers.format(Math.round(1000 * property.getValue() / total) / 10.0),
                        "length", Numbers.format(100 * property.getValue() / largest)))
                .toList();
        List<Map<String, String>> lines = facts.entrySet().stream()
                .map(fact -> Map.of("label", fact.getKey(), "text", fact.getValue()))
                .toList();
        List<Map<String, ?>> charts = List.of(
                Charts.overTime("Server time per tick, µs", tickMicros),
                Charts.overTime("Bytes per client per tick", bytes));
        return Templates.fill(
                "report.mustache", Map.of("title", title, "facts", lines, "charts", charts, "properties", properties));
    }
}
