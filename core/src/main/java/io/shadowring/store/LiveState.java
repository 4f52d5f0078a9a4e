package io.shadowring.store;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Parent;
import io.shadowring.layout.Property;
import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.Handles;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;
import java.util.List;
import org.agrona.DirectBuffer;

/** What game code does to actors between commits. The game thread owns it. Each call checks first, then changes. */
public final class LiveState {
    private static final int GATE_BYTES = 16;
    private static final int GATE_ROW = 8;

    private final Store store;
    private final int maxActors;
    /**
     * For each slot, its <em>key</em> and then its live row, four to a cache line so that an accessor mostly waits for the row
     * alone. The key is the generation and the layout's id while game code may use the handle, and otherwise 0.
     */
    private final long gates;
    /** A bit for each slot that the next commit must look at. It has no summary, so that a mark is one store. */
    private final long dirty;

    private final long bulkCells;
    /** Slots below this are valid to read; zero once closed, so that the fast paths need no second check. */
    private int limit;

    private int actors;
    private int despawned;

    public LiveState(Store store, int maxActors) {
        this.store = store;
        this.maxActors = maxActors;
        limit = store.slots.capacity();
        gates = store.pool.allocateZeroed((long) GATE_BYTES * limit);
        dirty = store.pool.allocateZeroed(Long.BYTES * ((limit + 63L) >>> 6));
        int widest = 0;
        for (ActorFormat format : store.formats) {
            widest = Math.max(widest, format.row.cellBytes);
        }
        bulkCells = store.pool.allocate(widest);
    }

    public void close() {
        limit = 0;
    }

    public void requireOpen() {
        if (limit == 0) {
            throw Misuse.closed("world");
        }
    }

    public int actors() {
        return actors;
    }

    public long spawn(RepLayout layout) {
        requireOpen();
        ActorFormat format = store.formats[store.schema.indexOf(layout)];
        if (actors + despawned >= maxActors) {
            throw new IllegalStateException("the world is full: maxActors=" + maxActors + " despawned=" + despawned
                    + " (a despawned actor counts until the next commit)");
        }
        long block = store.pool.allocate(format.blockBytes);
        format.row.reset(block);
        format.row.reset(block + format.shadowOffset);
        long actor = store.slots.take(block, store.colds.allocate(format), format);
        Memory.putLong(gate(Handles.slot(actor)), keyOf(actor, layout.id()));
        Memory.putLong(gate(Handles.slot(actor)) + GATE_ROW, block);
        actors++;
        mark(Handles.slot(actor));
        return actor;
    }

    public void despawn(long actor) {
        requireActor(actor);
        Memory.putLong(gate(Handles.slot(actor)), 0);
        flag(Handles.slot(actor), Slots.DYING);
        actors--;
        despawned++;
    }

    public boolean exists(long actor) {
        requireOpen();
        int slot = Handles.slot(actor);
        if (slot < 0 || slot >= limit) {
            return false;
        }
        long key = Memory.getLong(gate(slot));
        return key != 0 && ((key ^ actor) & Handles.GENERATION_MASK) == 0;
    }

    /** The live actor in the lowest slot at or above one, or none. */
    public long firstFrom(int start) {
        requireOpen();
        for (int slot = Math.max(0, start); slot < store.slots.used(); slot++) {
            if (Memory.getLong(gate(slot)) != 0) {
                return Handles.of(slot, Slots.generation(entry(slot)));
            }
        }
        return ActorReader.NO_ACTOR;
    }

    /** The entry of a live actor. */
    public long entryOf(long actor) {
        requireActor(actor);
        return entry(Handles.slot(actor));
    }

    private void requireActor(long actor) {
        if (!exists(actor)) {
            throw Misuse.noActor(actor, "world");
        }
    }

    public long locate(Cmd cmd, long actor, long item) {
        if (isPlainAccess(cmd, actor, item)) {
            return Memory.getLong(gate(Handles.slot(actor)) + GATE_ROW) + cmd.offset();
        }
        return Misuse.rowOf(cmd, liveRow(entryFor(cmd, actor)), item) + cmd.offset();
    }

    /** Marks a cmd and every cell before it for the next compare, and returns its address. */
    public long edit(Cmd cmd, long actor, long item) {
        if (isPlainAccess(cmd, actor, item)) {
            mark(Handles.slot(actor));
            if (cmd.offset() >= Pool.LINE) {
                Slots.noteWritten(entry(Handles.slot(actor)), cmd.offset());
            }
            return Memory.getLong(gate(Handles.slot(actor)) + GATE_ROW) + cmd.offset();
        }
        return editSlowly(cmd, actor, item);
    }

    public long addItem(Cmd collection, long actor) {
        long entry = writableCollection(collection, actor);
        long id = ItemEdits.add(store.pool, store.format(entry), collection, liveRow(entry));
        flag(Handles.slot(actor), Slots.TAIL_DIRTY);
        return id;
    }

    public void removeItem(Cmd collection, long actor, long item) {
        long entry = writableCollection(collection, actor);
        ItemEdits.remove(store.pool, store.format(entry), collection, liveRow(entry), item);
        flag(Handles.slot(actor), Slots.TAIL_DIRTY);
    }

    /** Replaces every scalar of an actor; the compare then polls the whole row. */
    public void putRow(long actor, DirectBuffer buffer, int offset) {
        long entry = entryOf(actor);
        RowFormat format = store.format(entry).row;
        long row = liveRow(entry);
        Memory.copyIn(buffer, offset, bulkCells, format.cellBytes);
        for (int word = 0; word < format.words; word++) {
            for (long cells = format.differingCells(bulkCells, row, word); cells != 0; cells &= cells - 1) {
                Cmd cmd = format.cmdAtCell[word << 6 | Long.numberOfTrailingZeros(cells)];
                if (!cmd.kind().isScalar()) {
                    throw new IllegalArgumentException("a reserved cell must stay zero: property=" + cmd.name());
                }
                requireWritable(cmd, entry);
                cmd.requireBits(ValueCodec.load(cmd, bulkCells));
            }
        }
        Memory.copy(bulkCells, row, format.cellBytes);
        Slots.noteWritten(entry, format.cellBytes - 1);
        mark(Handles.slot(actor));
    }

    public void setActive(long actor, Property property, boolean active) {
        long entry = entryFor(property.cmd(), actor);
        long inactive = nextInactive(entry);
        List<Cmd> cmds = parentOf(property, entry).cmds();
        for (int i = 0; i < cmds.size(); i++) {
            Cmd cmd = cmds.get(i);
            if (cmd.collection() == null) {
                long at = inactive + (long) Long.BYTES * (cmd.cell() >>> 6);
                long bit = 1L << cmd.cell();
                Memory.putLong(at, active ? Memory.getLong(at) & ~bit : Memory.getLong(at) | bit);
            }
        }
        flag(Handles.slot(actor), Slots.SWITCHED | Slots.TAIL_DIRTY | Slots.URGENT);
    }

    public boolean isActive(long actor, Property property) {
        long entry = entryFor(property.cmd(), actor);
        int cell = parentOf(property, entry).cmd().cell();
        return (Memory.getLong(nextInactive(entry) + (long) Long.BYTES * (cell >>> 6)) >>> cell & 1) == 0;
    }

    /** Adds game flags to a slot and has the next commit look at it. */
    public void flag(int slot, int flags) {
        Slots.setGameFlags(entry(slot), Slots.gameFlags(entry(slot)) | flags);
        mark(slot);
    }

    public static long liveRow(long entry) {
        return Slots.block(Slots.locator(entry));
    }

    void mark(int slot) {
        long at = dirtyWord(slot >>> 6);
        Memory.putLong(at, Memory.getLong(at) | 1L << slot);
    }

    long dirtyWord(int word) {
        return dirty + (long) Long.BYTES * word;
    }

    void committed() {
        despawned = 0;
    }

    private long entry(int slot) {
        return store.slots.entry(slot);
    }

    private long gate(int slot) {
        return gates + (long) GATE_BYTES * slot;
    }

    private static long keyOf(long actor, int layoutId) {
        return (actor & Handles.GENERATION_MASK) | layoutId;
    }

    private boolean isPlainAccess(Cmd cmd, long actor, long item) {
        int slot = Handles.slot(actor);
        return item == ActorReader.NO_ITEM
                && cmd.isPlain()
                && slot >= 0
                && slot < limit
                && Memory.getLong(gate(slot)) == keyOf(actor, cmd.layoutId());
    }

    private long editSlowly(Cmd cmd, long actor, long item) {
        long entry = entryFor(cmd, actor);
        requireWritable(cmd, entry);
        long row = Misuse.rowOf(cmd, liveRow(entry), item);
        Cmd collection = cmd.collection();
        if (collection != null) {
            ItemEdits.touch(store.pool, store.format(entry), collection, liveRow(entry), row - RowTable.ROW);
        }
        flag(Handles.slot(actor), Slots.TAIL_DIRTY);
        return row + cmd.offset();
    }

    private long entryFor(Cmd cmd, long actor) {
        long entry = entryOf(actor);
        Misuse.requireLayout(cmd, store.format(entry).layout);
        return entry;
    }

    private long writableCollection(Cmd collection, long actor) {
        long entry = entryFor(collection, actor);
        if (collection.kind() != Kind.ARRAY && collection.kind() != Kind.KEYED) {
            throw new IllegalArgumentException("not a collection: property=" + collection.name());
        }
        requireWritable(collection, entry);
        return entry;
    }

    private static void requireWritable(Cmd cmd, long entry) {
        if (cmd.audience() == Audience.INITIAL_ONLY && !Slots.is(entry, Slots.NEW)) {
            throw new IllegalStateException("frozen since the actor's first commit: property=" + cmd.name());
        }
    }

    private Parent parentOf(Property property, long entry) {
        Parent parent = store.format(entry).layout.parents().get(property.cmd().parent());
        if (!parent.name().equals(property.name())) {
            throw new IllegalArgumentException("only a top-level property has an active flag: property="
                    + property.name() + " parent=" + parent.name());
        }
        return parent;
    }

    private long nextInactive(long entry) {
        return ColdBlocks.address(store.slots.cold(entry)) + (long) Long.BYTES * store.format(entry).row.words;
    }
}
