package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.layout.Payload;
import io.shadowring.quic.QuicClient;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.OptionalLong;

/** What one client knows of the match, and its controls. It needs only a replica, so it runs on any transport. */
final class Client {
    private static final int NEWS_LINES = 5;

    final Replica replica;
    final InputWriter input;

    private final HealWriter heal;
    private final PlayerReader me;
    private final Deque<String> news = new ArrayDeque<>();
    private long hurtAt = Long.MIN_VALUE;
    private int moves;
    private OptionalLong whistle = OptionalLong.empty();

    Client(Replica replica) {
        this.replica = replica;
        input = new InputWriter(replica);
        heal = new HealWriter(replica);
        me = new PlayerReader(replica);
    }

    /** Joins a server on this machine, given the port and the pin that it printed. */
    static QuicClient connect(String port, String pin, String name) throws IOException {
        return QuicClient.builder(Arena.SCHEMA, Tokens.of(name))
                .pin(pin)
                .connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)));
    }

    ReplicaListener listener() {
        return new PlayerListener(replica) {
            private final PlayerReader named = new PlayerReader(replica);
            private final TaggedReader tagged = new TaggedReader();
            private final WhistleReader end = new WhistleReader();

            @Override
            protected void onSpawn(PlayerReader player) {
                if (player.mine()) {
                    me.wrap(player.actor());
                }
            }

            @Override
            protected void onPositionChanged(PlayerReader player, PlayerReader previous) {
                moves += player.mine() && player.respawns() == previous.respawns() ? 1 : 0;
            }

            @Override
            protected void onHealthChanged(PlayerReader player, int previous) {
                if (player.mine() && player.health() < previous) {
                    hurtAt = replica.tick();
                }
            }

            @Override
            protected void onBagAdded(PlayerReader player, long id) {
                gained(player.bag(id), 0);
            }

            @Override
            protected void onBagChanged(PlayerReader player, long id, StackReader previous) {
                gained(player.bag(id), previous.count());
            }

            @Override
            public void onEvent(long actor, Payload event, long tick) {
                if (tagged.tryWrap(event)) {
                    String by = tagged.by() == NO_ACTOR
                            ? "Someone"
                            : named.wrap(tagged.by()).name();
                    report(by + " tagged " + named.wrap(actor).name());
                } else if (end.tryWrap(event)) {
                    whistle = OptionalLong.of(end.checksum());
                }
            }
        };
    }

    boolean isPlaying() {
        return replica.exists(me.actor());
    }

    /** Its own player, while {@link #isPlaying()}. */
    PlayerReader me() {
        return me;
    }

    void sendInput() {
        input.send(me.actor());
    }

    void heal() {
        heal.send(me.actor());
    }

    /** The tick at which its player was last hit. */
    long hurtAt() {
        return hurtAt;
    }

    /** The updates in which its player has walked. */
    int moves() {
        return moves;
    }

    Iterable<String> news() {
        return news;
    }

    /** The server's checksum, once a timed match has ended. */
    OptionalLong whistle() {
        return whistle;
    }

    private void gained(StackReader stack, int had) {
        if (stack.count() > had) {
            report("Got " + (stack.count() - had) + " " + stack.item().name().toLowerCase(Locale.ROOT));
        }
    }

    private void report(String line) {
        if (news.size() == NEWS_LINES) {
            news.removeFirst();
        }
        news.addLast(line);
    }
}
