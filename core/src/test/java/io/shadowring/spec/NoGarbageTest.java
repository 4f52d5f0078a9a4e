package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.ORDER;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.layout.Cmd;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.ClientEventHandler;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Link;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After set-up, neither side allocates on the heap. */
class NoGarbageTest {
    /** The first compiler does no escape analysis, so it hides no allocation; address checks make garbage of their own. */
    @Test
    void lossChurnCollectionsStringsAndEventsAllocateNothing(@TempDir Path directory) throws Exception {
        String output = ChildJvm.run(Measured.class, directory, ChildJvm.AGRONA_FLAG, "-XX:TieredStopAtLevel=1");

        assertThat(output.lines()).endsWith("server=0 replica=0", "exercised=true meterWorks=true");
    }

    /** A lossy game that meters each side's calls, and leaves out those of the link between them. */
    static final class Measured implements ReplicaListener {
        private static final int TICKS = 4000;

        private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        private final StringBuilder text = new StringBuilder(1024);
        private final World world = new World(SCHEMA);
        private final Link[] links = IntStream.range(0, 3)
                .mapToObj(seed -> new Link(world.connect(SCHEMA), new Replica(SCHEMA, this), ROUGH, seed))
                .toArray(Link[]::new);
        private final Bustle bustle =
                new Bustle(world, 50, 1, Stream.of(links).map(Link::connection).toArray(Connection[]::new));
        private final ClientEventHandler handler =
                (from, actor, event) -> ORDER.number().get(event);
        private long server;
        private long replica;
        private long mark;
        private int itemsRemoved;
        private int despawns;

        public static void main(String[] args) {
            Measured game = new Measured();
            game.links[0].connection().setBytesPerTick(1200);
            game.play();
            game.server = 0;
            game.replica = 0;
            game.play();
            System.out.println("server=" + game.server + " replica=" + game.replica);
            System.out.println("exercised=" + game.wasExercised() + " meterWorks=" + (game.lap() > 0));
        }

        @Override
        public void onChange(long actor, Changes changes) {
            if (changes.contains(NAME)) {
                text.setLength(0);
                NAME.appendTo(changes.previous(), actor, text);
            }
        }

        @Override
        public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
            itemsRemoved++;
        }

        @Override
        public void onDespawn(long actor, DespawnCause cause, Changes changes) {
            despawns++;
        }

        private void play() {
            for (int i = 0; i < TICKS; i++) {
                lap();
                bustle.play(20);
                world.events().poll(handler);
                world.commit();
                server += lap();
                for (Link link : links) {
                    exchange(link);
                }
            }
        }

        private void exchange(Link link) {
            PacketSink toClient = (buffer, offset, length) -> {
                server += lap();
                link.toClient().onPacket(buffer, offset, length);
                lap();
            };
            PacketSink toServer = (buffer, offset, length) -> {
                replica += lap();
                link.toServer().onPacket(buffer, offset, length);
                lap();
            };
            lap();
            link.connection().send(toClient);
            server += lap();
            link.toClient().deliver((buffer, offset, length) -> {
                lap();
                link.replica().receive(buffer, offset, length);
                replica += lap();
            });
            lap();
            link.replica().sendEvent(NO_ACTOR, ORDER.from(link.replica(), 1));
            link.replica().send(toServer);
            replica += lap();
            link.toServer().deliver((buffer, offset, length) -> {
                lap();
                link.connection().receive(buffer, offset, length);
                server += lap();
            });
        }

        /** The bytes allocated since the last call. */
        private long lap() {
            long before = mark;
            mark = threads.getCurrentThreadAllocatedBytes();
            return mark - before;
        }

        private boolean wasExercised() {
            return Math.min(itemsRemoved, despawns) > 100
                    && links[0].replica().counter(Counter.EVENTS_DELIVERED) > 100
                    && Stream.of(Counter.PACKETS_LOST, Counter.ACTORS_DEFERRED, Counter.EVENTS_DELIVERED)
                            .allMatch(counter -> world.counter(counter) > 100)
                    && Stream.of(links).noneMatch(link -> link.connection().isClosed());
        }
    }
}
