package io.shadowring.store;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where things are in the server's two blocks for an actor of one layout. The <em>hot</em> block has the live row and the
 * shadow row, so that the rows of many actors lie close together. The {@linkplain ColdBlocks cold block} has the inactive
 * cmds, and a changelist ring for each <em>section</em>, the cmds of one audience. With a ring each, hidden changes never
 * age the history that another audience reads. Any thread may use it.
 */
public final class ActorFormat {
    /** In an <em>access</em>, a connection's standing with an actor: it is the owner. */
    public static final int OWNER = 1;
    /** In an access: it is in the actor's group. */
    public static final int MEMBER = 2;

    public final RepLayout layout;
    public final LayoutFormat wire;
    public final RowFormat row;
    public final int shadowOffset;

    /** The bits of an access that change what a connection reads of this layout. */
    public final int accessMask;

    /** Whether every connection may read all that one with no standing reads. */
    public final boolean shareable;

    final int blockBytes;

    /** The cmds whose change needs only the slot and the rows: floats and references, given one open section. */
    final long steadyCells;
    /** The cmds that a move may name; see {@link RowFormat#plainFloats}. */
    final long moveCells;

    final int sendInterval;
    private final int shadowLineEnd;
    /** The cmds of the position, if it has one. */
    final long[] positionMask;

    final ChangelistRing[] sections;

    /** For the game thread alone: neighbours mostly move alike, so the {@link MoveLog} keeps the last move's form here. */
    long lastMove;

    long lastMoveStart;

    private final @Nullable Cmd x;
    private final @Nullable Cmd y;
    private final ChangelistRing[][] sectionsByAccess = new ChangelistRing[4][];
    private final long[][] visibleByAccess = new long[4][];

    ActorFormat(LayoutFormat wire) {
        this.wire = wire;
        layout = wire.layout;
        row = wire.row;
        sendInterval = layout.sendInterval();
        x = layout.position().isEmpty() ? null : layout.position().get(0);
        y = layout.position().isEmpty() ? null : layout.position().get(1);
        positionMask = row.mask(layout.position()::contains);
        shadowOffset = row.rowBytes;
        shadowLineEnd = shadowOffset + Math.max(0, Math.min(Pool.LINE, row.cellBytes) - Long.BYTES);
        int hotEnd = 2 * row.rowBytes;

        List<ChangelistRing> rings = new ArrayList<>();
        int relevant = 0;
        for (Audience audience : List.of(Audience.EVERYONE, Audience.OWNER, Audience.SKIP_OWNER, Audience.GROUP)) {
            long[] cmds = row.mask(cmd -> sectionOf(cmd) == audience);
            if (Arrays.stream(cmds).anyMatch(word -> word != 0)) {
                boolean inSlot = rings.isEmpty() && row.words == 1;
                ChangelistRing ring =
                        new ChangelistRing(audience, cmds, inSlot ? ChangelistRing.IN_SLOT : hotEnd, rings.size());
                hotEnd += inSlot ? 0 : ring.headBytes();
                rings.add(ring);

                relevant |= audience == Audience.GROUP ? MEMBER : audience == Audience.EVERYONE ? 0 : OWNER;
            }
        }
        sections = rings.toArray(ChangelistRing[]::new);
        accessMask = relevant;
        shareable = rings.stream().noneMatch(ring -> ring.audience == Audience.SKIP_OWNER);
        blockBytes = Math.max(Pool.LINE, hotEnd);

        boolean simple = row.words == 1 && sections.length == 1 && sections[0].open;
        steadyCells = simple ? row.allMask[0] & ~row.wholeMask[0] : 0;
        moveCells = simple ? row.plainFloats : 0;
        for (int i = 0; i < visibleByAccess.length; i++) {
            int access = i;
            visibleByAccess[i] = row.mask(cmd -> includes(cmd.audience(), access));
            sectionsByAccess[i] = rings.stream()
                    .filter(ring -> includes(ring.audience, access))
                    .toArray(ChangelistRing[]::new);
        }
    }

    public static boolean includes(Audience audience, int access) {
        return audience.includes((access & OWNER) != 0, (access & MEMBER) != 0);
    }

    public ChangelistRing[] sections(int access) {
        return sectionsByAccess[access];
    }

    /** The mask of the cmds that an access may read. */
    public long[] visible(int access) {
        return visibleByAccess[access];
    }

    /** The committed position of the actor with a block, as a {@link Point}; NaN if it has none. */
    public long position(long block) {
        return Point.of(coordinate(x, block), coordinate(y, block));
    }

    /** Reads the shadow's first cells, which may straddle two cache lines, for a {@link io.shadowring.offheap.Prefetch}. */
    long touchShadow(long block) {
        return Memory.getLong(block + shadowOffset) + Memory.getLong(block + shadowLineEnd);
    }

    /** The floats that are all that changed after a baseline, if the slot alone shows so; otherwise 0. */
    public long moveAfter(long entry, long baseline) {
        long cells = moveCells == 0 ? 0 : ChangelistRing.onlyAfter(entry, baseline);
        return (cells & ~moveCells) == 0 ? cells : 0;
    }

    private float coordinate(@Nullable Cmd axis, long block) {
        return axis == null ? Float.NaN : (float) axis.toDouble(ValueCodec.load(axis, block + shadowOffset));
    }

    private static Audience sectionOf(Cmd cmd) {
        return cmd.audience() == Audience.INITIAL_ONLY ? Audience.EVERYONE : cmd.audience();
    }
}
