package io.shadowring.quic;

import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Function;

/** A client's settings, frozen; {@link QuicClient.Builder} describes them. */
record ClientSettings(
        Schema schema,
        InetSocketAddress server,
        Trust trust,
        ReplicaConfig replica,
        Function<Replica, ReplicaListener> listener,
        Duration handshakeTimeout,
        Duration idleTimeout) {}
