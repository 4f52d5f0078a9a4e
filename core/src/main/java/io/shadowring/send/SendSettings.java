package io.shadowring.send;

/** The part of a world's configuration that sending needs. */
public record SendSettings(
        int packetSize, int bytesPerTick, int joinBytesPerTick, float priorityDistance, long firstSequence) {}
