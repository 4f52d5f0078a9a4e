package io.shadowring.bench.compare;

import java.util.List;
import java.util.Map;

/** A real game's trace with its steps, its credit, and the most bytes per tick that it may cost at each lag. */
record Recording(String name, String file, Map<String, Double> steps, Map<Integer, Integer> targets, String credit) {
    static final List<Integer> LAGS = List.of(1, 3);

    static final List<Recording> ALL = List.of(
            new Recording(
                    "DDNet",
                    "ddnet_63_players.csv.gz",
                    Map.of(),
                    Map.of(1, 300, 3, 400),
                    "adapted from `Multeasymap_bench.demo` in ddnet/ddnet, by the DDNet contributors (CC BY-SA 3.0)."
                            + " No steps: its numbers are whole."),
            new Recording(
                    "Rocket League",
                    "rocketleague_3v3.csv.gz",
                    Map.of("qx", 0.0001, "qy", 0.0001, "qz", 0.0001, "qw", 0.0001, "*", 0.01),
                    Map.of(1, 100, 3, 170),
                    "from `rlcs2.replay` in nickbabcock/boxcars (MIT); the game is Psyonix's."
                            + " Steps: 0.0001 for the rotation, 0.01 for other decimals."),
            new Recording(
                    "Jülich corridor",
                    "juelich_corridor.csv.gz",
                    Map.of("x", 0.1, "y", 0.1),
                    Map.of(1, 90, 3, 105),
                    "pedestrians recorded by Forschungszentrum Jülich, from `bi_corr_400_b_03.txt` in"
                            + " PedestrianDynamics/PedPy (MIT). Steps: 0.1 for x and y."));
}
