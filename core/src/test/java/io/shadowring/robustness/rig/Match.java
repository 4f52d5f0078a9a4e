package io.shadowring.robustness.rig;

import io.shadowring.server.World;
import io.shadowring.testing.Desync;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.List;

/** A world of the {@link Game} with its {@link Churn}, and the clients that the game thread serves itself. */
public final class Match implements AutoCloseable {
    private static final int SETTLING_TICKS = 2000;

    public final World world;
    public final Churn churn;
    public final List<Client> clients = new ArrayList<>();

    private long seed;

    public Match(int actors, long seed) {
        this.seed = seed;
        world = new World(Game.SCHEMA, Game.config(actors).build());
        churn = new Churn(world, actors, seed);
    }

    public Client join(Faults faults) {
        Client client = new Client(world.connect(Game.SCHEMA), faults, ++seed);
        clients.add(client);
        return client;
    }

    public void leave(Client client) {
        clients.remove(client);
        client.close();
    }

    public void play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            churn.tick();
            for (Client client : clients) {
                client.chatter();
                client.step();
            }
        }
    }

    /** Stops the writes, and checks that every client becomes exact. */
    public void requireConvergence() {
        int ticks = 0;
        do {
            Game.require(ticks++ < SETTLING_TICKS, "a client never settled");
            churn.rest();
            clients.forEach(Client::step);
        } while (!clients.stream().allMatch(client -> client.link.isSettled()));
        for (Client client : clients) {
            List<Desync> desyncs = DesyncChecker.compare(world, client.connection, client.replica);
            Game.require(desyncs.isEmpty(), "a settled client is not exact: " + desyncs);
        }
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        world.close();
    }
}
