package io.shadowring.offheap;

/**
 * Lists of nodes by key, owned by one thread. A node holds a long and any further bytes asked for, keeps its address,
 * and is removed in constant time.
 */
public final class LongMultiMap {
    /** Where a node's further bytes start. */
    public static final int EXTRA = 32;

    private static final int NEXT = 0;
    private static final int PREVIOUS = 8;
    private static final int KEY = 16;
    private static final int VALUE = 24;

    private final Pool pool;
    private final LongMap heads;
    private final int nodeBytes;

    public LongMultiMap(Pool pool, int extraBytes) {
        this.pool = pool;
        this.heads = new LongMap(pool, Long.BYTES);
        this.nodeBytes = EXTRA + extraBytes;
    }

    public boolean isEmpty() {
        return heads.size() == 0;
    }

    /** Adds a node at the front of the key's list and returns it. */
    public long add(long key, long value) {
        long node = pool.allocate(nodeBytes);
        long head = heads.insert(key);
        long first = Memory.getLong(head);
        Memory.putLong(node + NEXT, first);
        Memory.putLong(node + PREVIOUS, 0);
        Memory.putLong(node + KEY, key);
        Memory.putLong(node + VALUE, value);
        if (first != 0) {
            Memory.putLong(first + PREVIOUS, node);
        }
        Memory.putLong(head, node);
        return node;
    }

    /** Removes a node. Node 0 is ignored. */
    public void remove(long node) {
        if (node == 0) {
            return;
        }
        long next = next(node);
        long previous = Memory.getLong(node + PREVIOUS);
        if (next != 0) {
            Memory.putLong(next + PREVIOUS, previous);
        }
        if (previous != 0) {
            Memory.putLong(previous + NEXT, next);
        } else if (next != 0) {
            Memory.putLong(heads.find(key(node)), next);
        } else {
            heads.remove(key(node));
        }
        pool.free(node, nodeBytes);
    }

    /** The first node of a key, or 0. */
    public long first(long key) {
        long head = heads.find(key);
        return head == 0 ? 0 : Memory.getLong(head);
    }

    public static long next(long node) {
        return Memory.getLong(node + NEXT);
    }

    public static long key(long node) {
        return Memory.getLong(node + KEY);
    }

    public static long value(long node) {
        return Memory.getLong(node + VALUE);
    }
}
