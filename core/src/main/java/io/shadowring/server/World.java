package io.shadowring.server;

import io.shadowring.Counter;
import io.shadowring.event.EventCodec;
import io.shadowring.event.Payloads;
import io.shadowring.interest.Grid;
import io.shadowring.interest.Interest;
import io.shadowring.interest.Rules;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Property;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Compare;
import io.shadowring.store.LiveState;
import io.shadowring.store.Store;
import io.shadowring.wire.Handles;
import io.shadowring.wire.OwnerThread;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The server's actors. One thread, the <em>game thread</em>, owns it; only the methods that say so may be called from
 * others, which is checked when assertions are on.
 *
 * <p>Read and write it through properties, as in {@code health.set(world, actor, 80)}. Nothing reaches a client until
 * {@link #commit()}, which takes values, active flags, owners, groups, visibility and events together. Misuse throws an
 * exception that names the cause, and leaves the world as it was. Naming a closed connection is no error, since one can
 * close at any moment.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public final class World extends ActorWriter implements AutoCloseable {
    /** The group of an actor that is in none. */
    public static final int NO_GROUP = Rules.NONE;

    private final OwnerThread thread = new OwnerThread("world");
    private final Store store;
    private final LiveState live;
    private final Compare compare;
    private final Interest interest;
    private final Roster roster;
    private final Payloads payloads;
    private final Events events;
    private final Committed committed;
    private final FlightEvents.Commit flight = new FlightEvents.Commit();

    /** A world with the default settings. */
    public World(Schema schema) {
        this(schema, WorldConfig.defaults());
    }

    /** An empty world. Close it to free its memory. */
    public World(Schema schema, WorldConfig config) {
        EventCodec.requireFit(schema, Direction.TO_CLIENT, config.packetSize());
        Pool pool = new Pool();
        int lingering = schema.events().isEmpty() ? 0 : config.maxLingeringActors();
        int slots = config.maxActors() + lingering;
        store = new Store(schema, pool, slots, config.historyDepth(), config.initialTick(), config.firstGeneration());
        live = new LiveState(store, config.maxActors());
        compare = new Compare(store, live);
        Grid grid = new Grid(pool, config.cellSize(), config.viewCells(), config.hysteresis());
        interest = new Interest(store, live, compare, grid, config.maxConnections(), lingering);
        EventCodec codec = new EventCodec(schema, pool);
        roster = new Roster(store, interest, codec, config);
        payloads = new Payloads(codec, pool, this, Direction.TO_CLIENT);
        events = new Events(live, interest, roster, payloads, thread);
        committed = new Committed(store, live, roster, thread);
    }

    /** Any thread may ask. */
    public Schema schema() {
        return store.schema;
    }

    /** Any thread may ask. */
    public WorldConfig config() {
        return roster.config;
    }

    /** The tick of the last commit. Any thread may ask. */
    public long tick() {
        return store.tick();
    }

    /** Makes the calling thread the game thread. The last one must have stopped, and handed over safely. */
    public void adoptThread() {
        thread.adopt();
    }

    /**
     * Adds an actor with its layout's defaults, and returns its handle.
     *
     * @throws IllegalStateException if the world is full
     */
    public long spawn(RepLayout layout) {
        check();
        long actor = live.spawn(layout);
        interest.spawned(Handles.slot(actor), layout.relevance());
        return actor;
    }

    /** Removes an actor. Its handle is stale at once, and its last writes are still committed. */
    public void despawn(long actor) {
        interest.touch(slotOf(actor));
        live.despawn(actor);
    }

    @Override
    public boolean exists(long actor) {
        assert thread.isCurrent();
        return live.exists(actor);
    }

    /** The layout of a live actor. */
    public RepLayout layoutOf(long actor) {
        return store.format(entryOf(actor)).layout;
    }

    /** The live actors, committed or not. */
    public int actorCount() {
        check();
        return live.actors();
    }

    /** The next live actor in the order of slots, or {@link #NO_ACTOR}, which is also where a walk starts. */
    public long nextActor(long after) {
        check();
        return live.firstFrom(after == NO_ACTOR ? 0 : Handles.slot(after) + 1);
    }

    /** Compares what was written, publishes it to the connections, and returns the new tick. */
    public long commit() {
        check();
        flight.begin();
        roster.admitArrivals();
        long tick = store.begin();
        compare.run(tick);
        interest.commit();
        roster.removeDeparted();
        store.publish();
        if (flight.isEnabled()) {
            flight.end();
            flight.tick = tick;
            flight.actors = live.actors();
            flight.connections = roster.attached.size();
            flight.commit();
        }
        return tick;
    }

    /** The world as of the last commit, which is what clients converge on. */
    public Committed committed() {
        return committed;
    }

    /** Its messages to and from clients. */
    public Events events() {
        return events;
    }

    /**
     * Replaces all of an actor's scalars at once, from {@code layout.shape().cellBytes()} bytes laid out as each
     * {@link Cmd#offset()} says. Start from {@link #getRow}. The next commit finds what differs.
     */
    public void putRow(long actor, DirectBuffer buffer, int offset) {
        check();
        live.putRow(actor, buffer, offset);
    }

    /** Copies all of an actor's scalars to a buffer, and returns the number of bytes. */
    public int getRow(long actor, MutableDirectBuffer buffer, int offset) {
        long entry = entryOf(actor);
        int length = store.format(entry).row.cellBytes;
        Memory.copyOut(LiveState.liveRow(entry), buffer, offset, length);
        return length;
    }

    /**
     * Switches the replication of a top-level property on or off; name a struct with {@link RepLayout#parent}. The
     * commit that switches it off still sends its last value, and the one that switches it on sends all it missed.
     */
    public void setActive(long actor, Property parent, boolean active) {
        check();
        live.setActive(actor, parent, active);
    }

    /** The active flag as last set; see {@link #setActive}. */
    public boolean isActive(long actor, Property parent) {
        check();
        return live.isActive(actor, parent);
    }

    /** Gives an actor an owner; with null or a closed connection, none. */
    public void setOwner(long actor, @Nullable Connection owner) {
        int slot = slotOf(actor);
        interest.setOwner(slot, owner != null && roster.isPresent(owner) ? owner.viewer.index() : Rules.NONE);
    }

    /** The owner as last set, or null. A closed one stays until the next commit. */
    public @Nullable Connection ownerOf(long actor) {
        return roster.byViewer(interest.rules.owner(slotOf(actor)));
    }

    /** Puts an actor in a group, named by any number from 0, or in {@link #NO_GROUP}. */
    public void setGroup(long actor, int group) {
        interest.setGroup(slotOf(actor), group == NO_GROUP ? group : checkedGroup(group));
    }

    /** The group as last set, or {@link #NO_GROUP}. */
    public int groupOf(long actor) {
        return interest.rules.group(slotOf(actor));
    }

    /** Makes a connection a member of a group. It may be in any number. */
    public void joinGroup(Connection connection, int group) {
        if (isPresent(connection)) {
            interest.setMember(connection.viewer, checkedGroup(group), true);
        }
    }

    /** Takes a connection out of a group, if it is in it. */
    public void leaveGroup(Connection connection, int group) {
        if (isPresent(connection)) {
            interest.setMember(connection.viewer, checkedGroup(group), false);
        }
    }

    /** Changes who sees an actor from what its layout says. */
    public void setRelevance(long actor, Relevance relevance) {
        RepLayout layout = layoutOf(actor);
        if (relevance.equals(Relevance.NEARBY) && layout.position().isEmpty()) {
            throw new IllegalArgumentException("relevance NEARBY needs a position: layout=" + layout.name());
        }
        interest.setRelevance(Handles.slot(actor), relevance);
    }

    /** Shows an actor to one connection, hides it, or leaves it to the actor's relevance again. */
    public void setVisibility(Connection connection, long actor, Visibility visibility) {
        int slot = slotOf(actor);
        int override = switch (visibility) {
            case BY_RELEVANCE -> Rules.BY_RULE;
            case SHOWN -> Rules.SHOWN;
            case HIDDEN -> Rules.HIDDEN;
        };
        if (roster.isPresent(connection)) {
            interest.setOverride(connection.viewer, slot, override);
        }
    }

    /** Sets where a connection looks from, for {@link Relevance#NEARBY} and for priority. NaN is nowhere. */
    public void setViewpoint(Connection connection, float x, float y) {
        if (isPresent(connection)) {
            interest.setViewpoint(connection.viewer, x, y);
        }
    }

    /** Changes an actor's priority from its layout's. It matters only to connections that are over budget. */
    public void setPriority(long actor, float priority) {
        long entry = entryOf(actor);
        if (!(priority > 0 && Float.isFinite(priority))) {
            throw new IllegalArgumentException("the priority must be a positive number: priority=" + priority);
        }
        store.setPriority(entry, priority);
    }

    /**
     * Adds a client, as of the next commit. Any thread may call it.
     *
     * @param client the client's schema; over a network, {@link Schema#fromBytes} of what it sent
     * @throws SchemaException naming what differs, if it is not the world's schema
     * @throws IllegalStateException if there are too many connections
     */
    public Connection connect(Schema client) {
        store.schema.requireSame(client);
        return roster.connect();
    }

    /** As {@link #connect(Schema)}, given only the client's {@link Schema#fingerprint()}, so unable to name what differs. */
    public Connection connect(long clientFingerprint) {
        if (clientFingerprint != store.schema.fingerprint()) {
            throw new SchemaException(
                    List.of("schemas differ: server=" + store.schema.fingerprint() + " client=" + clientFingerprint));
        }
        return roster.connect();
    }

    /** The connections, counting closed ones until the next commit. */
    public int connectionCount() {
        check();
        roster.admitArrivals();
        return roster.attached.size();
    }

    /** A connection by index, in the order of connecting. A commit may change the indices. */
    public Connection connectionAt(int index) {
        check();
        return roster.attached.get(index);
    }

    /** A sender for another thread. Any thread may call it. */
    public Sender newSender() {
        return roster.newSender();
    }

    /** The sum of a counter over all connections, past ones too. */
    public long counter(Counter counter) {
        check();
        return roster.counter(counter);
    }

    /** The off-heap memory of the world, its connections and its senders. */
    public long offHeapBytes() {
        check();
        roster.admitArrivals();
        return roster.offHeapBytes();
    }

    /**
     * Closes every connection and sender, and frees all memory once the sends in progress have returned. Call it on the
     * game thread, or after that has stopped. Closing again does nothing.
     */
    @Override
    public void close() {
        live.close();
        payloads.close();
        roster.close();
    }

    @Override
    public long addItem(Cmd collection, long actor) {
        check();
        return live.addItem(collection, actor);
    }

    @Override
    public void removeItem(Cmd collection, long actor, long item) {
        check();
        live.removeItem(collection, actor, item);
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    protected long locate(Cmd cmd, long actor, long item) {
        assert thread.isCurrent();
        return live.locate(cmd, actor, item);
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    protected long edit(Cmd cmd, long actor, long item) {
        assert thread.isCurrent();
        return live.edit(cmd, actor, item);
    }

    private void check() {
        assert thread.isCurrent();
        live.requireOpen();
    }

    private long entryOf(long actor) {
        check();
        return live.entryOf(actor);
    }

    private int slotOf(long actor) {
        entryOf(actor);
        return Handles.slot(actor);
    }

    private boolean isPresent(Connection connection) {
        check();
        return roster.isPresent(connection);
    }

    private static int checkedGroup(int group) {
        if (group < 0) {
            throw new IllegalArgumentException("a group is a number from 0: group=" + group);
        }
        return group;
    }
}
