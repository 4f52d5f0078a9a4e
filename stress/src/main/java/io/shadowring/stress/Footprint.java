package io.shadowring.stress;

import io.shadowring.offheap.Pool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;

/** This process's memory in KiB: the live heap, the engine's pools, and all that is resident. */
record Footprint(long heap, long offHeap, long resident) {
    /** Growth that is not a leak: pools find a new high water now and then, and the compiler's memory comes and goes. */
    static final Footprint ALLOWANCE = new Footprint(256, 256, 8192);

    private static final Path STATUS = Path.of("/proc/self/status");

    static Footprint measure() {
        System.gc();
        long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        return new Footprint(heap >> 10, Pool.processBytes() >> 10, residentKib());
    }

    /** Throws if any sample is more than the allowance above the first. */
    static void requireFlat(List<Footprint> samples) {
        requireFlat(samples, "heap", Footprint::heap);
        requireFlat(samples, "off-heap memory", Footprint::offHeap);
        requireFlat(samples, "resident memory", Footprint::resident);
    }

    @Override
    public String toString() {
        return "heap=" + heap + " offHeap=" + offHeap + " resident=" + resident + " KiB";
    }

    private static void requireFlat(List<Footprint> samples, String name, ToLongFunction<Footprint> part) {
        long growth = samples.stream().mapToLong(part).max().orElseThrow() - part.applyAsLong(samples.get(0));
        if (growth > part.applyAsLong(ALLOWANCE)) {
            throw new AssertionError(name + " grew: KiB=" + growth + " allowed=" + part.applyAsLong(ALLOWANCE));
        }
    }

    private static long residentKib() {
        try {
            return Files.readAllLines(STATUS).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException("resident memory is read from Linux's " + STATUS, e);
        }
    }
}
