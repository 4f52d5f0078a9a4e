package io.shadowring.bench.trace;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Writer;
import java.util.regex.Pattern;

/** Writing CSV in which users' text stays text when a spreadsheet opens it. */
public final class Spreadsheet {
    /** What starts with a letter stays text, unless it spells a truth value, a number or a date. */
    private static final Pattern PLAIN = Pattern.compile(
            "(?!(true|false|nan|inf|infinity)\\s*$)"
                    + "(?!(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+[\\s./-]*+\\d[\\d\\s,./-]*+$)\\p{L}",
            Pattern.CASE_INSENSITIVE);

    /** A whole number that a spreadsheet shows as written, or the id of a tiled copy of one. */
    private static final Pattern NUMBERED = Pattern.compile("0|-?[1-9]\\d{0,10}|\\d+#\\d+");

    /** Spreadsheets also split at these, depending on their language. */
    private static final QuoteStrategy OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    };

    private Spreadsheet() {}

    /** A writer with no buffer of its own. */
    public static CsvWriter writer(Writer out) {
        return CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(OTHER_SEPARATORS)
                .bufferSize(0)
                .build(out);
    }

    /** A user's text, behind an apostrophe if a spreadsheet might run it as a formula or convert it. */
    public static String text(String text) {
        return text.isEmpty() || PLAIN.matcher(text).lookingAt() ? text : "'" + text;
    }

    /** As {@link #text}, except that the usual numeric id is left to match its trace's. */
    public static String id(String id) {
        return NUMBERED.matcher(id).matches() ? id : text(id);
    }
}
