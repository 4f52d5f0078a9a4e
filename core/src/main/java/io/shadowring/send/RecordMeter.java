package io.shadowring.send;

import io.shadowring.wire.Meter;

/** Told of each record that a sender emits, and then of its values. */
public interface RecordMeter extends Meter {
    void onRecord(int layoutIndex, long bits);
}
