package io.shadowring.quic;

/**
 * How a connection ended, or why it never began.
 *
 * @param message the detail, for people; it may be the other side's text, so show it as plain text
 */
public record Disconnect(Reason reason, String message) {
    static final Disconnect CLIENT_LEFT = new Disconnect(Reason.CLIENT_LEFT, "the client left");
    static final Disconnect SERVER_CLOSED = new Disconnect(Reason.SERVER_CLOSED, "the server has shut down");
    static final Disconnect KICKED = new Disconnect(Reason.KICKED, "the game closed the connection");
    static final Disconnect EVENT_OVERFLOW =
            new Disconnect(Reason.EVENT_OVERFLOW, "the client took reliable events too slowly");

    static Disconnect networkError(Throwable cause) {
        return new Disconnect(Reason.NETWORK_ERROR, cause.toString());
    }

    @Override
    public String toString() {
        return reason + ": " + message;
    }
}
