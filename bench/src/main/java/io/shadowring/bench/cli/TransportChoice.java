package io.shadowring.bench.cli;

import io.shadowring.bench.quic.QuicTransport;
import io.shadowring.bench.rig.SimulatedTransport;
import io.shadowring.bench.rig.Transport;
import java.util.Locale;

/** The values of {@code --transport}. A new transport is a class of its own, listed here. */
enum TransportChoice {
    SIMULATOR,
    QUIC;

    Transport.Factory factory() {
        return switch (this) {
            case SIMULATOR -> SimulatedTransport::new;
            case QUIC -> QuicTransport::new;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
