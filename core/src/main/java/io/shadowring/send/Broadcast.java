package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Packets;

/**
 * A tick's changes to the common view as finished packets, for every connection with one last pass and one horizon. A
 * connection with no exception among a packet's slots is handed that packet as it is. A sender owns it.
 */
final class Broadcast {
    /** Changed slots that are in no packet: too large, or overtaken. */
    final LongList leftOut;

    private final BitWriter bytes;
    /** For each packet, its body's offset and length, and then its first and last slot. */
    private final LongList packets;

    private long tick = -1;
    private long lastPass;
    private long horizon;
    private int span;

    Broadcast(Pool pool) {
        leftOut = new LongList(pool);
        bytes = new BitWriter(pool);
        packets = new LongList(pool);
    }

    boolean isFor(long now, Peer peer, int peerSpan) {
        return tick == now && lastPass == peer.lastPass && horizon == peer.horizon && span == peerSpan;
    }

    void build(long now, Peer peer, int peerSpan, Bitset changed, Records records, PacketBuilder builder) {
        tick = now;
        lastPass = peer.lastPass;
        horizon = peer.horizon;
        span = peerSpan;
        leftOut.clear();
        packets.clear();
        bytes.rewind(0);
        int first = -1;
        int last = -1;
        for (int word = changed.nextWord(0); word >= 0; word = changed.nextWord(word + 1)) {
            for (long bits = changed.word(word); bits != 0; bits &= bits - 1) {
                int slot = word << 6 | Long.numberOfTrailingZeros(bits);
                long record = records.resolve(slot, View.FOLLOWS, horizon, span);
                if (record == Records.OVERTAKEN || builder.isOversize(record)) {
                    leftOut.add(slot);
                    continue;
                }
                int kind = records.kind(record, false);
                if (first < 0 || !builder.fits(bytes, slot, record, kind)) {
                    finish(builder, first, last);
                    bytes.skipBytes(Packets.MAX_HEADER_BYTES);
                    builder.begin(bytes, RecordEncoder.lag(now, horizon), span);
                    first = slot;
                }
                builder.add(bytes, slot, record, kind, 0);
                last = slot;
            }
        }
        finish(builder, first, last);
    }

    int count() {
        return packets.size() / 2;
    }

    long body(int packet) {
        return bytes.at(packets.get(2 * packet) >>> 16);
    }

    int length(int packet) {
        return (int) packets.get(2 * packet) & 0xFFFF;
    }

    int firstSlot(int packet) {
        return (int) (packets.get(2 * packet + 1) >>> 32);
    }

    int lastSlot(int packet) {
        return (int) packets.get(2 * packet + 1);
    }

    private void finish(PacketBuilder builder, int first, int last) {
        if (first >= 0) {
            long start = builder.finish(bytes);
            packets.add(start << 16 | (bytes.bytes() - start));
            packets.add((long) first << 32 | last);
        }
    }
}
