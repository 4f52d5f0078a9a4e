package io.shadowring.layout;

import java.util.List;

/** A top-level property with all its leaves. The audience and the active flag belong to it. */
public final class Parent extends Property {
    Parent(String name, List<Cmd> cmds) {
        super(name, cmds);
    }

    public Audience audience() {
        return cmd.audience();
    }
}
