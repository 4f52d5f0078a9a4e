package io.shadowring.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.bench.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final String CLEAN = "tick,id,x,name\n1,2,1.5,a\n1,10,,b\n2,2,-3.25,a\n";
    private static final List<String> CLEAN_ROWS = List.of("1 2 1.5 a", "1 10 - b", "2 2 -3.25 a");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFFtick,id,x,name\r\n1,2,1.5,a\r\n1,10,,b\r\n2,2,-3.25,a",
                "tick;id;x;name\n1;2;1,5;a\n1;10;;b\n2;2;-3,25;a\n",
                "Tick\tID\tx\tname\n1\t2\t1.5\ta\n1\t10\t\tb\n2\t2\t-3.25\ta\n",
                "Match \"7, final\n\ntick,id,x,name\n1,2,1.5,a\n,,,\n\n1,10,,b\n2,2,-3.25,a\n  \n",
                "name,x,id,tick\na,-3.25,2,2\nb,,10,1\na,1.5,2,1\n",
                "tick, id, x, name\n1, 2, 1.5, a\n1, 10, , b\n2, 2, -3.25, a\n",
                "tick,id,x,name,\n1.0,2,1.5,a,\n1.0,10,,b\n2.0,2,-3.25,a,,\n",
                CLEAN + CLEAN
            })
    void shouldReadTheSameRowsHoweverTheFileWasSaved(String text) throws IOException {
        assertThat(rows(read(text))).isEqualTo(CLEAN_ROWS);
    }

    @ParameterizedTest
    @CsvSource({
        "true, FALSE, BOOLEAN, 1, 0",
        "9223372036854775807, -9223372036854775808, INTEGER, 9223372036854775807, -9223372036854775808",
        "9223372036854775808, 1, TEXT, 9223372036854775808, 1",
        "007, 8, TEXT, 007, 8",
        "9007199254740993, 0.5, TEXT, 9007199254740993, 0.5",
        "nan, -0.0, DECIMAL, NaN, -0.0",
        "-0, 3, DECIMAL, -0.0, 3.0",
        "-inf, 1e3, DECIMAL, -Infinity, 1000.0",
        "1e999, 1.5, TEXT, 1e999, 1.5",
        "1e-999, 1.5, TEXT, 1e-999, 1.5",
        "1.5f, 0x10, TEXT, 1.5f, 0x10",
        "true, 1, TEXT, true, 1"
    })
    void shouldChooseATypeThatAltersNoCell(String first, String second, ColumnType type, String one, String two)
            throws IOException {
        Column column =
                read("tick,id,v\n0,a," + first + "\n1,a," + second).columns().get(0);

        assertThat(column.type()).isEqualTo(type);
        assertThat(List.of(show(column, 0), show(column, 1))).containsExactly(one, two);
    }

    @Test
    void shouldSayWhichCellMadeAColumnOfNumbersText() throws IOException {
        assertThat(read("tick,id,v\n0,a,1.5\n1,a,NA\n").notes())
                .singleElement()
                .asString()
                .contains("\"NA\" on line 3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|is empty",
                "tick,id,x|no rows",
                "frame,player/1,2|--tick-column",
                "title/tick,id,x/1,a,1/1,a,2|lines 3 and 4",
                "tick,id,x/1.5,a,1|line 2: the tick \"1.5\"",
                "tick,id,x/9223372036854775807,a,1|line 2: the tick",
                "tick,id,x/1,,1|line 2 has no id",
                "tick,id,x/1,a|line 2 has 2 cells",
                "tick,id,x/1,a,1,5|line 2 has 4 cells",
                "tick,id,x,x/1,a,1,2|two columns \"x\"",
                "tick;id;x/1;a;1,234|decimals or thousands",
                "tick,id,x/1,a,\"b\"c|not valid CSV",
                "tick,id,x/1,a,\"b/2,a,c|not valid CSV"
            })
    void shouldNameTheCauseWhenAFileIsNotATrace(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void shouldReadGzipByContentAndRefuseItWhenCutShort() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(CLEAN.getBytes(UTF_8));
        }

        assertThat(rows(read(bytes.toByteArray()))).isEqualTo(CLEAN_ROWS);
        assertThatThrownBy(() -> read(Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12)))
                .hasMessageContaining("cut short");
    }

    @Test
    void shouldRefuseTextThatIsNotUtf8() {
        assertThatThrownBy(() -> read(CLEAN.getBytes(UTF_16))).hasMessageContaining("not UTF-8");
    }

    @Test
    void shouldPlayShortGapsInFullAndShortenHugeOnes() throws IOException {
        Timeline timeline = new Timeline(read("tick,id\n-5,a\n-2,a\n4000000000000,a\n"));

        assertThat(timeline.steps()).isEqualTo(5 + Timeline.LONGEST_GAP);
        assertThat(timeline.shortenedGaps()).isOne();
        assertThat(timeline.frame(2)).isEqualTo(Timeline.NO_FRAME);
        assertThat(timeline.tick(2)).isEqualTo(-3);
        assertThat(timeline.frame(timeline.steps() - 1)).isEqualTo(2);
        assertThat(timeline.tick(timeline.steps())).isEqualTo(4_000_000_000_001L);
    }

    private Trace read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private Trace read(byte[] bytes) throws IOException {
        return Trace.read(Files.write(directory.resolve("trace.csv"), bytes), "tick", "id");
    }

    private static List<String> rows(Trace trace) {
        List<String> rows = new ArrayList<>();
        for (int frame = 0; frame < trace.frames(); frame++) {
            for (int row = trace.firstRow(frame); row < trace.firstRow(frame + 1); row++) {
                rows.add(trace.tick(frame) + " " + trace.ids().get(trace.entity(row)) + " "
                        + show(column(trace, "x"), row) + " " + show(column(trace, "name"), row));
            }
        }
        return rows;
    }

    private static Column column(Trace trace, String name) {
        return trace.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String show(Column column, int row) {
        if (column.isEmpty(row)) {
            return "-";
        }
        return switch (column.type()) {
            case BOOLEAN, INTEGER -> Long.toString(column.cell(row));
            case DECIMAL -> Double.toString(column.decimal(row));
            case TEXT -> column.text(row);
        };
    }
}
