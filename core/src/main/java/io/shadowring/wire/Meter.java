package io.shadowring.wire;

import io.shadowring.layout.Cmd;

/** Told how many bits each value takes as it is written. */
@FunctionalInterface
public interface Meter {
    void onValue(Cmd cmd, long bits);
}
