package io.shadowring.bench.cli;

import com.sun.management.OperatingSystemMXBean;
import io.shadowring.bench.BadInputException;
import io.shadowring.bench.report.Numbers;
import java.lang.management.ManagementFactory;

/** Checks of options' values that several subcommands share. */
final class Limits {
    static final int MOST_CLIENTS = 10_000;

    private Limits() {}

    static int within(String option, int value, int min, int max) {
        BadInputException.require(
                value >= min && value <= max, option + " must be from " + min + " to " + max + ", not " + value);
        return value;
    }

    static double chance(String option, double value) {
        BadInputException.require(value >= 0 && value <= 1, option + " must be from 0 to 1, not " + value);
        return value;
    }

    /** Refuses at once a run whose replicas could not fit in this machine's memory. */
    static void requireRoom(int clients, long actorsEach, int rowBytes) {
        long needed = clients * actorsEach * rowBytes;
        long memory = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        BadInputException.require(
                needed <= memory,
                clients + " replicas of " + actorsEach + " actors need over " + Numbers.mebibytes(needed)
                        + ", and this machine has " + Numbers.mebibytes(memory));
    }
}
