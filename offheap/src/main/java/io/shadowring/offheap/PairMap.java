package io.shadowring.offheap;

/**
 * A many-to-many relation between non-negative ints, owned by one thread, with a long for each pair. It is walked from
 * either side with {@link LongMultiMap#next} and {@link LongMultiMap#value}, which gives the other side.
 */
public final class PairMap {
    private static final int VALUE = 0;
    private static final int LEFT_NODE = 8;
    private static final int RIGHT_NODE = 16;

    private final LongMap pairs;
    private final LongMultiMap byLeft;
    private final LongMultiMap byRight;

    public PairMap(Pool pool) {
        pairs = new LongMap(pool, 24);
        byLeft = new LongMultiMap(pool, 0);
        byRight = new LongMultiMap(pool, 0);
    }

    /** The pair's value, or 0 if it is absent. */
    public long get(int left, int right) {
        long pair = pairs.find(key(left, right));
        return pair == 0 ? 0 : Memory.getLong(pair + VALUE);
    }

    /** Sets the pair's value; 0 removes the pair. */
    public void put(int left, int right, long value) {
        long pair = value == 0 ? pairs.find(key(left, right)) : pairs.insert(key(left, right));
        if (value != 0) {
            if (Memory.getLong(pair + VALUE) == 0) {
                Memory.putLong(pair + LEFT_NODE, byLeft.add(left, right));
                Memory.putLong(pair + RIGHT_NODE, byRight.add(right, left));
            }
            Memory.putLong(pair + VALUE, value);
        } else if (pair != 0) {
            byLeft.remove(Memory.getLong(pair + LEFT_NODE));
            byRight.remove(Memory.getLong(pair + RIGHT_NODE));
            pairs.remove(key(left, right));
        }
    }

    public long firstOfLeft(int left) {
        return byLeft.first(left);
    }

    public void removeRight(int right) {
        for (long node = byRight.first(right); node != 0; node = byRight.first(right)) {
            put((int) LongMultiMap.value(node), right, 0);
        }
    }

    private static long key(int left, int right) {
        return (long) left << 32 | right;
    }
}
