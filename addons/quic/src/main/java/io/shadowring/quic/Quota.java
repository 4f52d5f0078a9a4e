package io.shadowring.quic;

import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts connections, in all and by address. The network thread owns it. */
final class Quota {
    /** One subscriber has a whole IPv6 /64, so that counts as one address. */
    private static final int PREFIX_BYTES = 8;

    private final Map<ByteBuffer, Integer> byAddress = new HashMap<>();
    private final int limit;
    private final int limitPerAddress;
    private int total;

    Quota(int limit, int limitPerAddress) {
        this.limit = limit;
        this.limitPerAddress = limitPerAddress;
    }

    boolean hasRoom(InetAddress address) {
        return total < limit && byAddress.getOrDefault(key(address), 0) < limitPerAddress;
    }

    void add(InetAddress address) {
        total++;
        byAddress.merge(key(address), 1, Integer::sum);
    }

    void remove(InetAddress address) {
        total--;
        byAddress.computeIfPresent(key(address), (key, count) -> count == 1 ? null : count - 1);
    }

    private static ByteBuffer key(InetAddress address) {
        byte[] bytes = address.getAddress();
        return ByteBuffer.wrap(Arrays.copyOf(bytes, Math.min(bytes.length, PREFIX_BYTES)));
    }
}
