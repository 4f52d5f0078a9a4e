package io.shadowring.send;

import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;
import org.jspecify.annotations.Nullable;

/** The changed sets and broadcasts that a sender has made for one tick, each for all the connections that it suits. */
final class Broadcasts {
    /** The wide broadcast's baseline is this many ticks old. */
    static final int WIDE_TICKS = 32;

    private static final int BROADCASTS = 32;
    private static final int CHANGE_COPIES = 4;
    /** The wide broadcast may be one part in this many larger than the smallest. */
    private static final int WIDE_EXCESS = 4;

    private static final int WIDE_RETRY_TICKS = 64;

    private final Broadcast[] broadcasts = new Broadcast[BROADCASTS];
    private final ChangesSince[] copies = new ChangesSince[CHANGE_COPIES];
    private final Basis basis = new Basis();
    private int built;
    private int nextCopy;

    Broadcasts(Store store, Pool pool, Records records, PacketBuilder builder) {
        for (int i = 0; i < BROADCASTS; i++) {
            broadcasts[i] = new Broadcast(store, pool, records, builder);
        }
        for (int i = 0; i < CHANGE_COPIES; i++) {
            copies[i] = new ChangesSince(store, pool);
        }
    }

    void startTick() {
        built = 0;
    }

    /** What changed between two passes. It holds until this is asked for others. */
    ChangesSince changes(long lastPass, long tick) {
        for (ChangesSince copy : copies) {
            if (copy.holds(lastPass, tick)) {
                return copy;
            }
        }
        ChangesSince copy = copies[nextCopy];
        nextCopy = (nextCopy + 1) % CHANGE_COPIES;
        copy.load(lastPass, tick);
        return copy;
    }

    /** One for a field to hold until there is a need for a particular one. */
    Broadcast any() {
        return broadcasts[0];
    }

    /** The broadcast for a last pass and a basis. It holds until this is asked for others. */
    Broadcast of(long lastPass, Basis wanted) {
        for (int i = 0; i < Math.min(built, BROADCASTS); i++) {
            if (broadcasts[i].isFor(lastPass, wanted)) {
                return broadcasts[i];
            }
        }
        Broadcast broadcast = broadcasts[built++ % BROADCASTS];
        broadcast.build(lastPass, wanted, changes(lastPass, wanted.tick).common);
        return broadcast;
    }

    /**
     * The <em>wide</em> broadcast, whose records name all that changed in the last {@link #WIDE_TICKS} ticks in absolute form,
     * and so suit any client that is no further behind. Null if the connection may not have it, or if it takes too many more
     * bytes than the smallest, as it does unless most changes are moves.
     */
    @Nullable
    Broadcast wide(Peer peer, long tick) {
        long baseline = tick - WIDE_TICKS;
        if (tick < peer.holds.retryTick || peer.horizon < baseline || !peer.hasSeenAllSince(baseline)) {
            return null;
        }
        long gap = tick - peer.lastPass;
        long least = of(peer.lastPass, basis.set(tick, peer.lastPass, gap == 1 ? 1 : 0, gap == 1 ? 1 : 0))
                .bytes();
        Broadcast wide = of(peer.lastPass, basis.set(tick, baseline, 0, 0));
        if (wide.bytes() > least + least / WIDE_EXCESS) {
            peer.holds.retryTick = tick + WIDE_RETRY_TICKS;
            return null;
        }
        return wide;
    }
}
