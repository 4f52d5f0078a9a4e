package io.shadowring.recording;

/**
 * The settings of a recorder. Start from {@link #defaults()}.
 *
 * @param keyframeTicks the ticks from one keyframe to the next while anything changes; by default 300
 * @param bufferBytes how much may wait for the disk before ticks are merged: a power of two from 4 KiB; by default 16 MiB
 * @param ticksPerSecond the server's rate, kept in the file for whoever plays it; by default 0, for unknown
 */
public record RecorderConfig(int keyframeTicks, int bufferBytes, double ticksPerSecond) {
    /** Checks the values. */
    public RecorderConfig {
        if (keyframeTicks < 3) {
            throw new IllegalArgumentException("keyframeTicks must be at least 3: value=" + keyframeTicks);
        }
        if (bufferBytes < 4096 || Integer.bitCount(bufferBytes) != 1) {
            throw new IllegalArgumentException("bufferBytes must be a power of two from 4096: value=" + bufferBytes);
        }
        if (!isRate(ticksPerSecond)) {
            throw new IllegalArgumentException("ticksPerSecond must be a number from 0: value=" + ticksPerSecond);
        }
    }

    public static RecorderConfig defaults() {
        return new RecorderConfig(300, 16 << 20, 0);
    }

    public RecorderConfig withKeyframeTicks(int value) {
        return new RecorderConfig(value, bufferBytes, ticksPerSecond);
    }

    public RecorderConfig withBufferBytes(int value) {
        return new RecorderConfig(keyframeTicks, value, ticksPerSecond);
    }

    public RecorderConfig withTicksPerSecond(double value) {
        return new RecorderConfig(keyframeTicks, bufferBytes, value);
    }

    static boolean isRate(double ticksPerSecond) {
        return ticksPerSecond >= 0 && Double.isFinite(ticksPerSecond);
    }
}
