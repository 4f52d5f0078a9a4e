package io.shadowring.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import net.openhft.chronicle.bytes.MappedBytes;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import org.jspecify.annotations.Nullable;

/** A new file, written through a mapping, so that what is appended outlives the process at once. */
final class MappedDisk implements Disk {
    private static final long CHUNK_BYTES = 4 << 20;
    private static final int RESERVE_BYTES = 1 << 16;

    private final Path path;
    private final FileChannel channel;
    private final ByteBuffer zeros = ByteBuffer.allocateDirect(RESERVE_BYTES);
    private @Nullable MappedBytes mapped;
    private long size;
    private long reserved;

    private MappedDisk(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Creates the file and no more: loading Chronicle is slow, so the first append maps it. */
    static MappedDisk create(Path path) throws IOException {
        requireAccess();
        try {
            return new MappedDisk(
                    path, FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        } catch (FileAlreadyExistsException e) {
            FileAlreadyExistsException refusal =
                    new FileAlreadyExistsException(path.toString(), null, "it exists, and a recorder never overwrites");
            refusal.initCause(e);
            throw refusal;
        }
    }

    @Override
    public void append(byte[] bytes, int offset, int length) throws IOException {
        // A store to a mapped page that has no block behind it faults on a full disk. Writing the page first throws.
        while (reserved < size + length) {
            reserved += channel.write(zeros.clear(), reserved);
        }
        if (mapped == null) {
            mapped = MappedBytes.mappedBytes(path.toFile(), CHUNK_BYTES, 0);
        }
        mapped.write(size, bytes, offset, length);
        size += length;
    }

    @Override
    public void sync() throws IOException {
        channel.force(false);
    }

    /** Cuts off the unused end of the last chunk. */
    @Override
    public void close() throws IOException {
        try (channel) {
            if (mapped != null) {
                mapped.releaseLast();
                BackgroundResourceReleaser.releasePendingResources();
            }
            channel.truncate(size);
            channel.force(true);
        }
    }

    /** Removes a file that was never appended to. */
    void discard() throws IOException {
        channel.close();
        Files.delete(path);
    }

    private static void requireAccess() {
        Module base = Object.class.getModule();
        Module chronicle = MappedBytes.class.getModule();
        if (!base.isOpen("java.lang.reflect", chronicle)
                || !base.isExported("sun.nio.ch", chronicle)
                || !base.isExported("jdk.internal.ref", chronicle)) {
            String to = chronicle.isNamed() ? "chronicle.core,chronicle.bytes" : "ALL-UNNAMED";
            throw new IllegalStateException("recording needs the JVM flags"
                    + " --add-opens java.base/java.lang.reflect=" + to
                    + " --add-exports java.base/sun.nio.ch=" + to
                    + " --add-exports java.base/jdk.internal.ref=" + to);
        }
    }
}
