package io.shadowring.bench;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Something the user can put right. The command prints the message on one line and exits with 2. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 60;

    public BadInputException(String message) {
        super(message);
    }

    /** A file could not be used; {@code verb} is "read" or "write". */
    public BadInputException(String verb, Path file, IOException cause) {
        super("cannot " + verb + " " + file + ": " + reason(cause), cause);
    }

    /** Quotes a user's text for a message, cut short if it is long. */
    public static String quote(String text) {
        return "\"" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "\"";
    }

    /** Refuses with the message unless the condition holds. */
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new BadInputException(message);
        }
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }
}
