package io.shadowring.testing;

import io.shadowring.wire.Handles;

/**
 * One way in which a replica differs from the server.
 *
 * @param connection the id of the replica's connection
 * @param actor the actor's handle
 * @param layout the name of its layout
 * @param property the name of the leaf that differs, or {@link #PRESENCE}
 * @param tick the commit that the replica was compared with
 * @param expected the server's value, as that connection may see it
 * @param actual the replica's value
 */
public record Desync(
        long connection, long actor, String layout, String property, long tick, String expected, String actual) {
    /** The property of a desync in which the actor itself is missing, or should not be there. */
    public static final String PRESENCE = "(presence)";

    @Override
    public String toString() {
        return layout + " " + Handles.describe(actor) + " property=" + property + " connection=" + connection + " tick="
                + tick + " expected=" + expected + " actual=" + actual;
    }
}
