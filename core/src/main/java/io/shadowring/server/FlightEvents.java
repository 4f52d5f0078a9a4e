package io.shadowring.server;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The Flight Recorder events. Each world and sender reuses one instance, so they make no garbage. */
final class FlightEvents {
    private FlightEvents() {}

    @Name("io.shadowring.Commit")
    @Label("Commit")
    @Category("Shadowring")
    @StackTrace(false)
    static final class Commit extends Event {
        @Label("Tick")
        long tick;

        @Label("Actors")
        int actors;

        @Label("Connections")
        int connections;
    }

    @Name("io.shadowring.Send")
    @Label("Send")
    @Category("Shadowring")
    @StackTrace(false)
    static final class Send extends Event {
        @Label("Connection")
        long connection;

        @Label("Packets")
        int packets;

        @Label("Bytes")
        @DataAmount
        long bytes;

        @Label("Waiting Actors")
        int waitingActors;
    }
}
