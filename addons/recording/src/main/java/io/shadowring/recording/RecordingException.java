package io.shadowring.recording;

import java.io.IOException;

/** A file is not a recording that this release can play. The message names the cause and the place. */
public final class RecordingException extends IOException {
    private static final long serialVersionUID = 1;

    RecordingException(String message) {
        super(message);
    }

    RecordingException(String message, Throwable cause) {
        super(message, cause);
    }
}
