package io.shadowring.bench.quic;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.quic.Disconnect;
import io.shadowring.quic.QuicClient;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A trial's clients, of which some are killed without a word and rejoin a second later. One thread owns it. */
final class Crowd {
    private static final int ALIVE = -1;

    private final QuicTransport transport;
    private final Mismatches found;
    private final int killsPerSecond;
    private final SplittableRandom random;
    private final int[] returnsAt;
    private int tick;
    private int owedKills;
    private int kills;

    Crowd(QuicTransport transport, int killsPerSecond, long seed, Mismatches found) {
        this.transport = transport;
        this.killsPerSecond = killsPerSecond;
        this.found = found;
        random = new SplittableRandom(seed);
        returnsAt = new int[transport.clients()];
        Arrays.fill(returnsAt, ALIVE);
    }

    /** Runs each client for a tick, and returns whether all are connected. */
    boolean tick(boolean killing) {
        tick++;
        for (owedKills += killing ? killsPerSecond : 0; owedKills >= Trial.RATE; owedKills -= Trial.RATE) {
            int victim = random.nextInt(returnsAt.length);
            if (transport.client(victim).isConnected()) {
                transport.client(victim).abandon();
                returnsAt[victim] = tick + Trial.RATE;
                kills++;
            }
        }
        boolean allConnected = true;
        for (int i = 0; i < returnsAt.length; i++) {
            QuicClient client = transport.client(i);
            if (returnsAt[i] == tick) {
                returnsAt[i] = ALIVE;
                client.reconnect();
            }
            if (returnsAt[i] == ALIVE) {
                transport.decode(i);
                Disconnect why = client.disconnect();
                if (why != null) {
                    found.add("client " + i + " was not killed, but lost its connection: " + why);
                    returnsAt[i] = tick + Trial.RATE;
                }
            }
            allConnected &= client.isConnected();
        }
        return allConnected;
    }

    int kills() {
        return kills;
    }
}
