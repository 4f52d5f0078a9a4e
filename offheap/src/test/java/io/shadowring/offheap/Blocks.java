package io.shadowring.offheap;

import org.agrona.concurrent.UnsafeBuffer;

/** Moves bytes between arrays and blocks. */
final class Blocks {
    private Blocks() {}

    /** A block with some bytes, and the padding that a reader may touch. */
    static long of(Pool pool, byte[] bytes) {
        long block = pool.allocateZeroed((long) bytes.length + BitReader.PADDING);
        Memory.copyIn(bytes, block);
        return block;
    }

    static byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        Memory.copyOut(address, new UnsafeBuffer(bytes), 0, length);
        return bytes;
    }
}
