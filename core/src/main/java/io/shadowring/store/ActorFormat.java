package io.shadowring.store;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Baselines;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where things are in the server's block for an actor of one layout: the live row, the shadow row, the baselines, the
 * inactive cmds, and a changelist ring for each <em>section</em>, the cmds of one audience. With a ring each, hidden
 * changes never age the history that another audience reads. Immutable, so any thread may use it.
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
    public final int baselinesOffset;
    /** The bits of an access that change what a connection reads of this layout. */
    public final int accessMask;

    final int blockBytes;
    /** The cmds that were inactive at the last commit, and then those that are to be after the next. */
    final int inactiveOffset;

    final int sendInterval;
    final @Nullable Cmd x;
    final @Nullable Cmd y;
    final ChangelistRing[] sections;

    private final ChangelistRing[][] sectionsByAccess = new ChangelistRing[4][];
    private final long[][] visibleByAccess = new long[4][];

    ActorFormat(LayoutFormat wire, int historyDepth) {
        this.wire = wire;
        layout = wire.layout;
        row = wire.row;
        sendInterval = layout.sendInterval();
        x = layout.position().isEmpty() ? null : layout.position().get(0);
        y = layout.position().isEmpty() ? null : layout.position().get(1);
        shadowOffset = row.rowBytes;
        baselinesOffset = 2 * row.rowBytes;
        inactiveOffset = baselinesOffset + Baselines.BYTES;
        int end = (inactiveOffset + 2 * Long.BYTES * row.words + 15) & ~15;
        List<ChangelistRing> rings = new ArrayList<>();
        int relevant = 0;
        for (Audience audience : List.of(Audience.EVERYONE, Audience.OWNER, Audience.SKIP_OWNER, Audience.GROUP)) {
            long[] cmds = row.mask(cmd -> sectionOf(cmd) == audience);
            if (Arrays.stream(cmds).anyMatch(word -> word != 0)) {
                ChangelistRing ring = new ChangelistRing(audience, cmds, rings.size(), end, historyDepth);
                rings.add(ring);
                end += ring.bytes();
                relevant |= audience == Audience.GROUP ? MEMBER : audience == Audience.EVERYONE ? 0 : OWNER;
            }
        }
        sections = rings.toArray(ChangelistRing[]::new);
        accessMask = relevant;
        blockBytes = Math.max(Pool.LINE, end);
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

    private static Audience sectionOf(Cmd cmd) {
        return cmd.audience() == Audience.INITIAL_ONLY ? Audience.EVERYONE : cmd.audience();
    }
}
