package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Script;
import io.shadowring.bench.workload.Viewpoints;
import io.shadowring.bench.workload.Workload;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.agrona.collections.Long2LongHashMap;

/** Plays a workload's script on the engine. */
public class ScriptGame implements Game {
    private static final int MMO_BUDGET = 4_800;
    private static final int UNKNOWN = -1;

    private final Script script;
    private final Viewpoints viewpoints;
    private final boolean onGrid;
    private final StandardActor[] kinds;
    private final long[] handles;
    private final WorldConfig.Builder config;

    public ScriptGame(Scenario scenario) {
        this(scenario, List.of(relevance -> new StandardActor(relevance, 0)));
    }

    /** Deals the actors over some layouts, each made for the relevance that the workload needs. */
    public ScriptGame(Scenario scenario, List<Function<Relevance, StandardActor>> layouts) {
        script = new Script(scenario);
        viewpoints = new Viewpoints(script);
        onGrid = scenario.workload() == Workload.MMO;
        Relevance relevance = onGrid ? Relevance.NEARBY : script.hasViews() ? Relevance.EXPLICIT : Relevance.ALWAYS;
        kinds = layouts.stream().map(layout -> layout.apply(relevance)).toArray(StandardActor[]::new);
        handles = new long[scenario.actors()];
        config = WorldConfig.builder()
                .maxActors(Math.max(WorldConfig.defaults().maxActors(), handles.length + script.replacements()));
        if (onGrid) {
            config.bytesPerTick(MMO_BUDGET).cellSize(Viewpoints.CELL_SIZE).viewCells(Viewpoints.RADIUS);
        }
    }

    /** Replaces the workload's byte budget. */
    public final ScriptGame budget(int bytesPerTick) {
        config.bytesPerTick(bytesPerTick);
        return this;
    }

    @Override
    public final Schema schema() {
        return Schema.of(Arrays.stream(kinds).map(kind -> kind.layout).toArray(RepLayout[]::new));
    }

    @Override
    public final WorldConfig.Builder config() {
        return config;
    }

    @Override
    public final void start(World world, Transport clients) {
        for (int actor = 0; actor < handles.length; actor++) {
            spawn(world, actor);
            for (int client = 0; script.hasViews() && client < clients.clients(); client++) {
                if (script.sees(client, actor)) {
                    world.setVisibility(clients.connection(client), handles[actor], Visibility.SHOWN);
                }
            }
        }
        look(world, clients);
    }

    /** A variation on a workload may add choices of its own. */
    @Override
    public void choose(Transport clients) {
        script.advance();
        viewpoints.advance();
    }

    @Override
    public final void write(World world, Transport clients) {
        replace(world);
        move(world);
        hurt(world);
        look(world, clients);
    }

    private void replace(World world) {
        for (int i = 0; i < script.replacements(); i++) {
            world.despawn(handles[script.replaced(i)]);
            spawn(world, script.replaced(i));
        }
    }

    private void move(World world) {
        for (int i = 0; i < script.moves(); i++) {
            int actor = script.moved(i);
            StandardActor kind = kindOf(actor);
            kind.position.set(world, handles[actor], script.x(i), script.y(i), script.z(i));
            kind.yaw.set(world, handles[actor], script.yaw(i));
        }
    }

    private void hurt(World world) {
        for (int i = 0; i < script.hurts(); i++) {
            kindOf(script.hurt(i)).health.set(world, handles[script.hurt(i)], script.health(i));
        }
    }

    @Override
    public final void checkEnd(Transport clients, Mismatches found) {
        Long2LongHashMap actorOf = new Long2LongHashMap(UNKNOWN);
        IntStream.range(0, handles.length).forEach(actor -> actorOf.put(handles[actor], actor));
        for (int client = 0; client < clients.replicas(); client++) {
            Replica replica = clients.replica(client);
            for (int i = 0; i < replica.actorCount(); i++) {
                long handle = replica.actorAt(i);
                int actor = (int) actorOf.get(handle);
                if (actor == UNKNOWN || !kindOf(actor).matches(replica, handle, script.state(), actor)) {
                    found.add("client " + client + " differs from the script on handle " + handle);
                }
            }
            for (int actor = 0; actor < handles.length; actor++) {
                if (isPresenceWrong(client, actor, replica)) {
                    found.add("client " + client + " is wrong about whether it sees actor " + actor);
                }
            }
        }
    }

    protected final Viewpoints viewpoints() {
        return viewpoints;
    }

    /** On the grid, cells and hysteresis leave a band in which an actor may be either seen or not. */
    private boolean isPresenceWrong(int client, int actor, Replica replica) {
        if (!onGrid) {
            return replica.exists(handles[actor]) != script.sees(client, actor);
        }
        double cells = viewpoints.cellsTo(client, script.state(), actor);
        return cells < Viewpoints.RADIUS - 0.5
                ? !replica.exists(handles[actor])
                : cells > Viewpoints.RADIUS + 1.5 && replica.exists(handles[actor]);
    }

    private StandardActor kindOf(int actor) {
        return kinds.length == 1 ? kinds[0] : kinds[actor % kinds.length];
    }

    private void spawn(World world, int actor) {
        handles[actor] = world.spawn(kindOf(actor).layout);
        kindOf(actor).write(world, handles[actor], script.state(), actor);
    }

    private void look(World world, Transport clients) {
        for (int client = 0; onGrid && client < clients.clients(); client++) {
            world.setViewpoint(clients.connection(client), viewpoints.x(client), viewpoints.y(client));
        }
    }
}
