package io.shadowring.bench.rig;

import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.testing.Faults;
import java.util.function.IntFunction;

/** How many clients there are, how each one's link misbehaves, and what carries their packets. */
public record Network(int clients, IntFunction<Faults> faults, long seed, Transport.Factory transport) {
    public static Network simulated(int clients, Faults faults, long seed) {
        return new Network(clients, client -> faults, seed, SimulatedTransport::new);
    }

    public Network with(int newClients, Transport.Factory newTransport) {
        return new Network(newClients, faults, seed, newTransport);
    }

    public static Network of(Scenario scenario) {
        Workload workload = scenario.workload();
        return new Network(
                scenario.clients(),
                client -> Faults.NONE.withLoss(workload.loss()).withRoundTrip(workload.roundTrip(client)),
                scenario.seed(),
                SimulatedTransport::new);
    }
}
