package io.shadowring.robustness.rig;

import io.shadowring.PacketSink;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Packets to slip into an honest exchange. As bytes it is the moment, and then each packet after its length; any bytes
 * are an injection.
 *
 * @param moment how far the exchange has gone, from 0 to 255
 */
public record Injection(int moment, List<byte[]> packets) {
    public static Injection parse(byte[] input) {
        List<byte[]> packets = new ArrayList<>();
        for (int at = 1; at < input.length; ) {
            int end = Math.min(input.length, at + 1 + Byte.toUnsignedInt(input[at]));
            packets.add(Arrays.copyOfRange(input, at + 1, end));
            at = end;
        }
        return new Injection(input.length == 0 ? 0 : Byte.toUnsignedInt(input[0]), packets);
    }

    /** A sink that copies each packet to a list. */
    public static PacketSink into(List<byte[]> packets) {
        return (buffer, offset, length) -> {
            byte[] packet = new byte[length];
            buffer.getBytes(offset, packet);
            packets.add(packet);
        };
    }

    public byte[] toBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(moment);
        for (byte[] packet : packets) {
            out.write(packet.length);
            out.writeBytes(packet);
        }
        return out.toByteArray();
    }
}
