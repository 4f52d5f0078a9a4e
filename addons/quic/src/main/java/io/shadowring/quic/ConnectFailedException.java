package io.shadowring.quic;

import java.io.IOException;

/** A client was refused, or could not reach its server. */
public final class ConnectFailedException extends IOException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    ConnectFailedException(Disconnect disconnect) {
        super(disconnect.toString());
        reason = disconnect.reason();
    }

    public Reason reason() {
        return reason;
    }
}
