package io.shadowring.vectors;

import java.util.List;
import java.util.Map;

/** A client as the vectors see it. */
interface Holder {
    /** Takes a packet and returns its receipt, adding a line to {@code news} for each removal, event and catching up. */
    String receive(byte[] packet, List<String> news);

    /** Each actor's tick and values. */
    Map<Long, Map<String, String>> actors();

    static String gone(long actor, boolean destroyed) {
        return "gone " + actor + (destroyed ? " DESTROYED" : " LEFT_VIEW");
    }

    static String event(String type, long actor, long tick, Map<String, String> values) {
        return "event " + type + " " + actor + " tick=" + tick + pairs(values);
    }

    static String pairs(Map<String, String> values) {
        StringBuilder text = new StringBuilder();
        values.forEach(
                (name, value) -> text.append(' ').append(name).append('=').append(value));
        return text.toString();
    }
}
