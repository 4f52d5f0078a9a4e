package io.shadowring.example;

import io.shadowring.quic.Disconnect;
import io.shadowring.quic.QuicServer;
import io.shadowring.quic.ServerCertificate;
import io.shadowring.quic.Session;
import io.shadowring.quic.SessionListener;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.io.IOException;
import java.util.SplittableRandom;

/** The game's server. It listens on loopback, and prints its port and its certificate's pin for the clients. */
final class Server {
    static final WorldConfig CONFIG = WorldConfig.builder()
            .cellSize(Arena.CELL)
            .viewCells(Arena.VIEW_CELLS)
            .build();

    private Server() {}

    /** Takes the ticks to play, or 0 for no end, and the number of players that a timed match waits for. */
    public static void main(String[] args) throws IOException {
        ServerCertificate certificate = ServerCertificate.forDevelopment();
        try (World world = new World(Arena.SCHEMA, CONFIG)) {
            Game game = new Game(world, new SplittableRandom());
            Referee referee = new Referee(world, Integer.parseInt(args[0]), Integer.parseInt(args[1]));
            SessionListener<String> door = new SessionListener<>() {
                @Override
                public void onJoin(Session<String> session) {
                    game.join(session.connection(), session.player());
                }

                @Override
                public void onLeave(Session<String> session, Disconnect why) {
                    if (!referee.isTimeUp()) {
                        game.leave(session.connection());
                    }
                }
            };
            try (QuicServer<String> server = QuicServer.builder(
                            world, certificate, (token, from) -> Tokens.nameIn(token))
                    .listener(door)
                    .start()) {
                System.out.println(server.address().getPort() + " " + certificate.pin());
                for (Pace pace = new Pace(); !referee.isFinished(); pace.awaitTick()) {
                    server.poll();
                    world.events().poll(game);
                    if (referee.allowsTick()) {
                        game.tick();
                    }
                    world.commit();
                    server.flush();
                }
            }
        }
    }
}
