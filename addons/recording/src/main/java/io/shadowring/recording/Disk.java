package io.shadowring.recording;

import java.io.Closeable;
import java.io.IOException;

/** Where a recording's bytes go. The writer's thread owns it, and any call may be slow. */
interface Disk extends Closeable {
    void append(byte[] bytes, int offset, int length) throws IOException;

    /** Makes what was appended survive a loss of power. */
    void sync() throws IOException;
}
