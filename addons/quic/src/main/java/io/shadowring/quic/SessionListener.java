package io.shadowring.quic;

/**
 * Told of players coming and going, on the game thread, during {@link QuicServer#poll()}.
 *
 * @param <P> what the game knows a player by
 */
@FunctionalInterface
public interface SessionListener<P> {
    /** A client was accepted. It is sent nothing until the next commit, so set its actors, groups and view here. */
    void onJoin(Session<P> session);

    /** A client that joined is gone, and its connection is closed. This is called once for each join. */
    default void onLeave(Session<P> session, Disconnect why) {}
}
