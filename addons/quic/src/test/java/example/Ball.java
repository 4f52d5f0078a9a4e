package example;

import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.quic.Authenticator;
import io.shadowring.quic.QuicClient;
import io.shadowring.quic.QuicServer;
import io.shadowring.quic.ServerCertificate;
import io.shadowring.server.World;
import java.util.Optional;
import java.util.UUID;

public class Ball {
    static final RepLayout.Builder FIELDS = RepLayout.builder("Ball");
    static final FloatProperty X = FIELDS.add("x", Types.float32());
    static final RepLayout BALL = FIELDS.build();
    static final Schema SCHEMA = Schema.of(BALL);

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            serve();
        } else {
            watch(Integer.parseInt(args[0]), args[1], args[2]);
        }
    }

    static void serve() throws Exception {
        ServerCertificate certificate = ServerCertificate.forDevelopment();
        String invitation = UUID.randomUUID().toString();
        Authenticator<String> guests =
                (token, from) -> token.equals(invitation) ? Optional.of("guest") : Optional.empty();
        try (World world = new World(SCHEMA);
                QuicServer<String> server = QuicServer.builder(world, certificate, guests)
                        .listener(session -> System.out.println(session.player() + " joined"))
                        .start()) {
            System.out.println(server.address().getPort() + " " + certificate.pin() + " " + invitation);
            long ball = world.spawn(BALL);
            while (true) {
                server.poll();
                X.set(world, ball, X.get(world, ball) + 1);
                world.commit();
                server.flush();
                Thread.sleep(33);
            }
        }
    }

    static void watch(int port, String pin, String token) throws Exception {
        try (QuicClient client = QuicClient.builder(SCHEMA, token).pin(pin).connect("localhost", port)) {
            while (client.poll()) {
                for (int i = 0; i < client.replica().actorCount(); i++) {
                    System.out.println(
                            "x=" + X.get(client.replica(), client.replica().actorAt(i)));
                }
                client.flush();
                Thread.sleep(33);
            }
            System.out.println(client.disconnect());
        }
    }
}
