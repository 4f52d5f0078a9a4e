package io.shadowring.bench.trace;

import static io.shadowring.bench.BadInputException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.shadowring.bench.BadInputException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** A CSV file whose header and separator have been found. Its records can be read any number of times. */
final class CsvFile {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final int LAST_HEADER_LINE = 100;
    private static final int BUFFER_BYTES = 1 << 16;

    /** Receives a record with exactly one cell for each column. */
    interface Visitor {
        void visit(long line, String[] cells);
    }

    final List<String> names;
    final int tickColumn;
    final int idColumn;
    final char separator;
    final int titleLines;
    private final Path path;
    private final int linesAboveHeader;
    private final boolean padded;

    private CsvFile(Path path, List<String> header, char separator, int above, int titleLines, List<String> keys) {
        this.path = path;
        this.names = header.stream().map(String::strip).toList();
        this.separator = separator;
        this.linesAboveHeader = above;
        this.titleLines = titleLines;
        this.tickColumn = indexOf(header, keys.get(0));
        this.idColumn = indexOf(header, keys.get(1));
        this.padded = !names.equals(header);
    }

    /** The header is the first line that names both key columns, under any of the separators. */
    static CsvFile open(Path path, String tickName, String idName) {
        BadInputException.require(
                !Files.exists(path) || Files.isRegularFile(path),
                path + " is not a regular file; a trace is read twice");
        List<String> widest = List.of();
        try (BufferedReader text = text(path)) {
            int titleLines = 0;
            String line;
            for (int above = 0; above < LAST_HEADER_LINE && (line = text.readLine()) != null; above++) {
                for (char separator : SEPARATORS) {
                    List<String> cells = split(line, separator);
                    if (indexOf(cells, tickName) >= 0 && indexOf(cells, idName) >= 0) {
                        return new CsvFile(path, cells, separator, above, titleLines, List.of(tickName, idName));
                    }
                    widest = cells.size() > widest.size() ? cells : widest;
                }
                titleLines += line.isBlank() ? 0 : 1;
            }
            BadInputException.require(titleLines > 0, path + " is empty");
        } catch (IOException e) {
            throw unreadable(path, e);
        }
        throw new BadInputException(path + " has no header with columns " + quote(tickName) + " and " + quote(idName)
                + " (found " + quote(String.join(", ", widest)) + "); name them with --tick-column and --id-column");
    }

    /** Visits each record below the header, leaving out blank rows and repeats of the header. */
    void forEachRecord(Visitor visitor) {
        long line = linesAboveHeader + 1L;
        try (BufferedReader text = text(path)) {
            for (int i = 0; i <= linesAboveHeader; i++) {
                text.readLine();
            }
            String[] cells = new String[names.size()];
            for (CsvRecord record : parser(separator).ofCsvRecord(text)) {
                line = record.getStartingLineNumber() + linesAboveHeader + 1;
                if (!isBlankFrom(record, 0)) {
                    copy(record, line, cells);
                    if (!repeatsHeader(cells)) {
                        visitor.visit(line, cells);
                    }
                }
            }
        } catch (IOException e) {
            throw unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw unreadable(path, Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw error("the record after line " + line + " is not valid CSV: " + cause.getMessage());
        }
    }

    BadInputException error(String cause) {
        return new BadInputException(path + ": " + cause);
    }

    private void copy(CsvRecord record, long line, String[] cells) {
        int count = record.getFieldCount();
        // A separator at the end of only the header, or of only the rows, is harmless. A missing cell is not.
        boolean lacksCells = count < cells.length
                && !names.subList(count, cells.length).stream().allMatch(String::isEmpty);
        if (lacksCells || !isBlankFrom(record, cells.length)) {
            throw error("line " + line + " has " + count + " cells, but the header has " + cells.length);
        }
        for (int i = 0; i < cells.length; i++) {
            String cell = i < count ? record.getField(i) : "";
            cells[i] = padded ? cell.strip() : cell;
        }
    }

    private boolean repeatsHeader(String[] cells) {
        return cells[tickColumn].equals(names.get(tickColumn)) && names.equals(Arrays.asList(cells));
    }

    private static boolean isBlankFrom(CsvRecord record, int first) {
        for (int i = first; i < record.getFieldCount(); i++) {
            if (!record.getField(i).isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** An exact match wins over one in another letter case. */
    private static int indexOf(List<String> header, String name) {
        int found = -1;
        for (int i = header.size() - 1; i >= 0; i--) {
            String candidate = header.get(i).strip();
            if (candidate.equals(name)) {
                return i;
            }
            found = candidate.equalsIgnoreCase(name) ? i : found;
        }
        return found;
    }

    private static List<String> split(String line, char separator) {
        try {
            return line.isEmpty()
                    ? List.of()
                    : parser(separator).ofSingleCsvRecord(line).getFields();
        } catch (CsvParseException notCsv) {
            return List.of();
        }
    }

    private static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false);
    }

    private static BufferedReader text(Path path) throws IOException {
        PushbackInputStream file = new PushbackInputStream(Files.newInputStream(path), GZIP_MAGIC.length);
        try {
            byte[] start = file.readNBytes(GZIP_MAGIC.length);
            file.unread(start);
            InputStream bytes = Arrays.equals(start, GZIP_MAGIC) ? new GZIPInputStream(file, BUFFER_BYTES) : file;
            BufferedReader text = new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()), BUFFER_BYTES);
            text.mark(1);
            if (text.read() != BYTE_ORDER_MARK) {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    private static BadInputException unreadable(Path path, IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new BadInputException(path + " is not UTF-8 text; save it as CSV in UTF-8");
        }
        if (cause instanceof EOFException) {
            return new BadInputException(path + " is cut short: its gzip data ends early");
        }
        return new BadInputException("read", path, cause);
    }
}
