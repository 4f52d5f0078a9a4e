package io.shadowring.example;

import io.shadowring.quic.QuicClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A process of bots, each with a connection of its own. After a timed match it exits with 1 unless all were exact. */
final class Bots {
    private record Player(String name, QuicClient network, Client client, Bot bot) {}

    private Bots() {}

    /** Takes the server's port and pin, and then the names of the bots. */
    public static void main(String[] args) throws IOException {
        List<Player> players = new ArrayList<>();
        for (String name : List.of(args).subList(2, args.length)) {
            QuicClient network = Client.connect(args[0], args[1], name);
            Client client = new Client(network.replica());
            network.replica().setListener(client.listener());
            players.add(new Player(name, network, client, new Bot(client, new SplittableRandom())));
        }
        boolean passed = true;
        for (Pace pace = new Pace(); !players.isEmpty(); pace.awaitTick()) {
            for (int i = players.size() - 1; i >= 0; i--) {
                Player player = players.get(i);
                if (player.network.poll() && player.client.whistle().isEmpty()) {
                    player.bot.play();
                    player.network.flush();
                } else {
                    passed &= report(players.remove(i));
                    player.network.close();
                }
            }
        }
        System.exit(passed ? 0 : 1);
    }

    private static boolean report(Player player) {
        Client client = player.client;
        if (client.whistle().isEmpty()) {
            System.out.println(player.name + " was disconnected: " + player.network.disconnect());
            return false;
        }
        boolean exact = client.whistle().getAsLong() == Checksum.of(client.replica);
        // Not printf, whose pieces would mix with those of the other processes.
        System.out.println(String.format(
                "%-5s %s: holds %d actors at tick %d, and walked in %d updates",
                player.name,
                exact ? "exact" : "DIFFERS",
                client.replica.actorCount(),
                client.replica.tick(),
                client.moves()));
        return exact && client.moves() > 0;
    }
}
