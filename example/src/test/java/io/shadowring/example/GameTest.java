package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.example.Arena.Item;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plays the game in one thread, over simulated links that lose, repeat and delay packets. */
class GameTest {
    private static final int PLAYERS = 8;
    private static final int TICKS = 900;

    private final World world = new World(Arena.SCHEMA, Server.CONFIG);
    private final Game game = new Game(world, new SplittableRandom(1));
    private final Referee referee = new Referee(world, TICKS, PLAYERS);
    private final List<Link> links = new ArrayList<>();
    private final List<Client> clients = new ArrayList<>();
    private final List<Bot> bots = new ArrayList<>();

    @BeforeEach
    void join() {
        for (int i = 0; i < PLAYERS; i++) {
            Client client = new Client(new Replica(Arena.SCHEMA));
            client.replica.setListener(client.listener());
            Connection connection = world.connect(Arena.SCHEMA);
            game.join(connection, "Bot" + i);
            links.add(new Link(connection, client.replica, new Faults(0.2, 0.05, 4, 2), i));
            clients.add(client);
            bots.add(new Bot(client, new SplittableRandom(i)));
        }
    }

    @AfterEach
    void close() {
        clients.forEach(client -> client.replica.close());
        world.close();
    }

    @Test
    void botsScoreAndEveryClientEndsExact() {
        play(TICKS + 200);

        ScoreReader score = new ScoreReader(world).wrap(world.nextActor(NO_ACTOR));
        assertThat(List.of(score.points(0), score.points(1))).allMatch(points -> points > 0);
        for (int i = 0; i < PLAYERS; i++) {
            Client client = clients.get(i);
            assertThat(DesyncChecker.compare(world, links.get(i).connection(), client.replica))
                    .isEmpty();
            assertThat(client.whistle()).hasValue(Checksum.of(client.replica));
            assertThat(client.replica.actorCount()).isLessThan(Game.PICKUPS);
        }
    }

    @Test
    void theChecksumNoticesOneItemThatAClientHasNotBeenSent() {
        play(TICKS + 200);
        Client client = clients.get(0);

        PlayerWriter player = new PlayerWriter(world).wrap(client.me().actor());
        assertThat(Bags.take(player, Item.AMMO) || Bags.put(player, Item.AMMO, 1))
                .isTrue();
        world.commit();

        assertThat(Checksum.of(world.committed(), links.get(0).connection())).isNotEqualTo(Checksum.of(client.replica));
    }

    @Test
    void healthReachesOnlyTheTeamAndABagOnlyItsOwner() {
        Replica replica = clients.get(0).replica;
        PlayerReader me = clients.get(0).me();
        PlayerReader other = new PlayerReader(replica);
        for (long actor = world.nextActor(NO_ACTOR); actor != NO_ACTOR; actor = world.nextActor(actor)) {
            world.setVisibility(links.get(0).connection(), actor, Visibility.SHOWN);
        }
        play(60);

        for (Client client : clients.subList(1, PLAYERS)) {
            other.wrap(client.me().actor());
            assertThat(other.health() > 0).isEqualTo(other.team() == me.team());
            assertThat(client.me().bagSize()).isPositive();
            assertThat(other.bagSize()).isZero();
        }
    }

    @Test
    void aPlayerWhoLeavesIsGoneAndTheRestPlayOn() {
        play(200);
        long leaver = clients.get(0).me().actor();

        Connection connection = links.remove(0).connection();
        connection.close();
        game.leave(connection);
        play(200);

        assertThat(clients.subList(1, PLAYERS))
                .allMatch(client -> client.isPlaying() && !client.replica.exists(leaver));
    }

    private void play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            bots.forEach(Bot::play);
            world.events().poll(game);
            if (referee.allowsTick()) {
                game.tick();
            }
            world.commit();
            links.forEach(Link::step);
        }
    }
}
