package io.shadowring.robustness.rig;

import java.util.List;

/** A decoder, with the rules that it must keep whatever it is given. */
public interface Target {
    /** Inputs that the engine itself wrote. */
    List<byte[]> seeds();

    /** Returns whether the decoder took all of an input, and throws if it broke a rule. */
    boolean check(byte[] input);
}
