package io.shadowring.layout;

import java.util.List;

/** A handle to one property of one layout. It holds no value, so one handle serves every actor on both sides. */
public abstract class Property {
    /** The first cmd, in a field of its own because every access reads it. */
    final Cmd cmd;

    private final String name;
    private final List<Cmd> cmds;

    Property(String name, List<Cmd> cmds) {
        this.name = name;
        this.cmds = List.copyOf(cmds);
        this.cmd = cmds.get(0);
    }

    Property(Cmd cmd) {
        this(cmd.name(), List.of(cmd));
    }

    /** Its path from the layout. */
    public final String name() {
        return name;
    }

    /** Its leaves, which have consecutive ids. */
    public final List<Cmd> cmds() {
        return cmds;
    }

    /** Its first leaf; for a single value or a collection, the one that stands for it. */
    public final Cmd cmd() {
        return cmd;
    }

    @Override
    public final String toString() {
        return name;
    }
}
