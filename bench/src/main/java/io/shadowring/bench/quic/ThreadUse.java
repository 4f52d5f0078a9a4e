package io.shadowring.bench.quic;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the threads of one name used over a stretch of time.
 *
 * @param cores CPU time over elapsed time
 * @param heapBytesPerSecond what they allocated
 */
public record ThreadUse(String name, double cores, double heapBytesPerSecond) {
    /** Starts a stretch when it is made. A thread that ends within the stretch is left out. */
    static final class Meter {
        private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        private static final OperatingSystemMXBean SYSTEM =
                (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

        private final Map<Long, Reading> before = read();
        private final long startNanos = System.nanoTime();
        private final long startCpu = SYSTEM.getProcessCpuTime();

        /** The threads whose names start with a prefix, without the prefix and their numbers. */
        List<ThreadUse> threads(String prefix) {
            double nanos = (double) (System.nanoTime() - startNanos);
            Map<String, ThreadUse> byName = new TreeMap<>();
            read().forEach((id, now) -> {
                if (now.name.startsWith(prefix)) {
                    Reading then = before.getOrDefault(id, new Reading(now.name, 0, 0));
                    String name = now.name.substring(prefix.length()).replaceAll("(-\\d+)+$", "");
                    byName.merge(
                            name,
                            new ThreadUse(name, (now.cpu - then.cpu) / nanos, (now.bytes - then.bytes) * 1e9 / nanos),
                            (a, b) -> new ThreadUse(
                                    name, a.cores + b.cores, a.heapBytesPerSecond + b.heapBytesPerSecond));
                }
            });
            return List.copyOf(byName.values());
        }

        /** The whole process, with its compilers and garbage collector. */
        double processCores() {
            return (double) (SYSTEM.getProcessCpuTime() - startCpu) / (System.nanoTime() - startNanos);
        }

        private static Map<Long, Reading> read() {
            Map<Long, Reading> readings = new HashMap<>();
            for (long id : THREADS.getAllThreadIds()) {
                ThreadInfo info = THREADS.getThreadInfo(id);
                long cpu = THREADS.getThreadCpuTime(id);
                long bytes = THREADS.getThreadAllocatedBytes(id);
                if (info != null && cpu >= 0 && bytes >= 0) {
                    readings.put(id, new Reading(info.getThreadName(), cpu, bytes));
                }
            }
            return readings;
        }

        private record Reading(String name, long cpu, long bytes) {}
    }
}
