package io.shadowring.recording;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;

/** The bytes of a recording, as many as there were when it was opened. Any thread may read. */
interface Source extends Closeable {
    long size();

    /** Fills the start of an array from a range within the size. */
    void read(long position, byte[] into, int length) throws IOException;

    static Source of(byte[] bytes) {
        return new Source() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public void read(long position, byte[] into, int length) {
                System.arraycopy(bytes, (int) position, into, 0, length);
            }

            @Override
            public void close() {}
        };
    }

    /** Not mapped, since a file that shrinks under a mapping faults its reader, and a recorder trims its file. */
    static Source of(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new FileSystemException(path.toString(), null, "not a regular file");
        }
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "r");
        return new Source() {
            @Override
            public long size() {
                return attributes.size();
            }

            /** What has been cut off since reads as zeros, like the room that a recorder has yet to fill. */
            @Override
            public synchronized void read(long position, byte[] into, int length) throws IOException {
                file.seek(position);
                int filled = 0;
                for (int read; filled < length && (read = file.read(into, filled, length - filled)) >= 0; ) {
                    filled += read;
                }
                Arrays.fill(into, filled, length, (byte) 0);
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
