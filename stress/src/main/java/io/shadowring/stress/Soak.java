package io.shadowring.stress;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.Client;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Long runs that fail unless memory is flat once they have warmed up. */
final class Soak {
    private static final int SAMPLES = 10;
    private static final int WARM_UP_SAMPLES = 2;
    private static final int TICKS_PER_GUEST = 500;

    private Soak() {}

    /** One client stays throughout, so that a leak in a connection or a replica shows; the other keeps being replaced. */
    static void churn(long ticks, long seed) {
        try (Match match = new Match(8, seed)) {
            Client resident = match.join(Client.ROUGH);
            match.join(Client.ROUGH);
            requireFlat("ticks", ticks, tick -> {
                if (tick % TICKS_PER_GUEST == 0) {
                    match.leave(match.clients.get(1));
                    match.join(Client.ROUGH);
                }
                match.play(1);
            });
            match.requireConvergence();
            System.out.println("flat and exact: spawns=" + match.churn.spawns() + " connections="
                    + match.clients.get(1).connection.id() + " checksByTheResidentClient=" + resident.checks());
        }
    }

    /** Each world is closed with its connections and a sender still open. */
    static void openAndClose(long worlds, long seed) {
        requireFlat("worlds", worlds, index -> {
            Match match = new Match(200, seed + index);
            match.world.newSender();
            match.join(Client.ROUGH);
            match.join(Client.ROUGH);
            match.play(20);
            match.world.close();
            match.clients.forEach(client -> client.replica.close());
            Game.require(Pool.processBytes() == 0, "a closed world kept off-heap memory");
        });
        System.out.println("flat, and every world returned all its off-heap memory");
    }

    private static void requireFlat(String unit, long count, LongConsumer step) {
        List<Footprint> samples = new ArrayList<>();
        long done = 0;
        for (int sample = 1; sample <= SAMPLES; sample++) {
            while (done < count * sample / SAMPLES) {
                step.accept(++done);
            }
            Footprint footprint = Footprint.measure();
            System.out.println(unit + "=" + done + " " + footprint);
            if (sample >= WARM_UP_SAMPLES) {
                samples.add(footprint);
                Footprint.requireFlat(samples);
            }
        }
    }
}
