package io.shadowring.recording;

/** How a recording ends. In every case it plays up to its last whole tick. */
public enum Ending {
    /** The recorder finished it. */
    FINISHED,
    /** The recorder fell so far behind that reliable events overflowed, and stopped there. The match went on. */
    ABANDONED,
    /** It has no end mark: the process died, the disk filled, the file was cut, or it is still being written. */
    CUT_SHORT,
    /** It has its end mark, but a frame before that fails its checksum. */
    DAMAGED
}
