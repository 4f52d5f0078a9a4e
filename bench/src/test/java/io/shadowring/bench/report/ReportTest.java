package io.shadowring.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.measure.Series;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final String MARKUP = "<script>alert(1)</script>";

    @Test
    void shouldKeepUsersTextAsText() {
        String page =
                new Report(MARKUP, Map.of("Steps", MARKUP), new Series(), new Series(), Map.of(MARKUP, 1.0)).html();
        String picture = Charts.bars(List.of(new Charts.Panel(MARKUP, List.of(new Charts.Bar(MARKUP, 1, true)))));

        assertThat(List.of(page, picture))
                .allSatisfy(text -> assertThat(text).doesNotContain("<script").contains("&lt;script&gt;"));
    }

    @Test
    void shouldListTheCostliestPropertyFirst() {
        String page = new Report("t", Map.of(), new Series(), new Series(), Map.of("hp", 1.0, "yaw", 3.0)).html();

        assertThat(page).containsSubsequence("yaw", "75%", "hp", "25%");
    }

    @Test
    void shouldKeepTheMeanAndThePeakOfALongRunInFewPoints() {
        Series series = new Series();
        for (int tick = 0; tick < 100_000; tick++) {
            series.add(tick == 3 ? 100_002 : 2);
        }

        assertThat(series.buckets()).isBetween(256, 512);
        assertThat(series.mean()).isEqualTo(3);
        assertThat(series.peak(0)).isEqualTo(100_002);
        assertThat(series.mean(series.buckets() - 1)).isEqualTo(2);
    }
}
