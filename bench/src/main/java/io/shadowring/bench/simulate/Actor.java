package io.shadowring.bench.simulate;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor in the model: what game code has said of it, and every commit of its life. */
final class Actor {
    static final long NEVER = Long.MAX_VALUE;

    /** One commit: the values, and a bit for each viewer that sees the actor, owns it or is in its group. */
    record Frame(Row values, int seenBy, int ownedBy, int members) {
        boolean isSeenBy(Viewer viewer) {
            return (seenBy & viewer.bit) != 0;
        }

        boolean mayRead(Viewer viewer, Cmd cmd) {
            return isSeenBy(viewer)
                    && switch (cmd.audience()) {
                        case EVERYONE, INITIAL_ONLY -> true;
                        case OWNER -> (ownedBy & viewer.bit) != 0;
                        case SKIP_OWNER -> (ownedBy & viewer.bit) == 0;
                        case GROUP -> (members & viewer.bit) != 0;
                    };
        }
    }

    final long handle;
    final RepLayout layout;
    final Row defaults;

    /** The tick of its first commit. */
    final long birth;

    /** The tick of the commit that despawns it. */
    long death = NEVER;

    Row live;
    Relevance relevance;
    int group = World.NO_GROUP;

    @Nullable
    Cell cell;

    // A bit for each viewer.
    int ownedBy;
    int shownTo;
    int hiddenFrom;

    /** A bit for each parent that is switched off. */
    int inactive;

    private final List<Frame> frames = new ArrayList<>();
    private int committedInactive;

    Actor(long handle, RepLayout layout, long birth) {
        this.handle = handle;
        this.layout = layout;
        this.birth = birth;
        defaults = Row.defaults(layout.shape());
        live = defaults;
        relevance = layout.relevance();
    }

    boolean isWritable(Cmd cmd) {
        return frames.isEmpty() || cmd.audience() != Audience.INITIAL_ONLY;
    }

    boolean isActive(int parent) {
        return (inactive >>> parent & 1) == 0;
    }

    /** Whether the next commit skips a leaf, its flag being off both before and after. */
    boolean isSkipped(Cmd cmd) {
        return ((inactive & committedInactive) >>> cmd.parent() & 1) != 0;
    }

    /** The values that the next commit takes. */
    Row nextValues() {
        if ((inactive & committedInactive) == 0) {
            return live;
        }
        Row last = frames.get(frames.size() - 1).values();
        return Row.of(layout.shape(), cmd -> (isSkipped(cmd) ? last : live).get(cmd));
    }

    void commit(Frame frame) {
        frames.add(frame);
        committedInactive = inactive;
    }

    /** The commit of a tick from its birth on; after its death, the last. */
    Frame at(long tick) {
        return frames.get((int) (Math.min(tick, death) - birth));
    }

    /** Whether the rules let a viewer see it at a committed tick, counting the commit that despawns it. */
    boolean isSeenAt(Viewer viewer, long tick) {
        return tick >= birth && at(tick).isSeenBy(viewer);
    }

    @Override
    public String toString() {
        return name(handle);
    }

    /** A handle as its slot and generation. */
    static String name(long handle) {
        return "a" + (int) handle + "/" + (handle >>> Integer.SIZE);
    }
}
