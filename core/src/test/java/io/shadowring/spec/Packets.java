package io.shadowring.spec;

import io.shadowring.PacketSink;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Packets in the test's hands. Delivering them late holds them back, and ignoring them drops them. */
final class Packets implements PacketSink {
    private static final int LONGEST_HEADER = 19;

    private final List<byte[]> all = new ArrayList<>();

    @Override
    public void onPacket(DirectBuffer buffer, int offset, int length) {
        byte[] packet = new byte[length];
        buffer.getBytes(offset, packet);
        all.add(packet);
    }

    void forEach(PacketSink sink) {
        all.forEach(packet -> sink.onPacket(new UnsafeBuffer(packet), 0, packet.length));
    }

    Packets only(int index) {
        Packets one = new Packets();
        one.all.add(all.get(index));
        return one;
    }

    int count() {
        return all.size();
    }

    int bytes() {
        return all.stream().mapToInt(packet -> packet.length).sum();
    }

    /** The last bytes of each packet whose body has so many. */
    List<String> endings(int bytes) {
        return all.stream()
                .filter(packet -> packet.length > bytes + LONGEST_HEADER)
                .map(packet -> HexFormat.of().formatHex(packet, packet.length - bytes, packet.length))
                .toList();
    }

    List<String> hex() {
        return all.stream().map(HexFormat.of()::formatHex).toList();
    }
}
