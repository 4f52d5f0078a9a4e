package io.shadowring.layout;

import java.util.List;

/** The compiled description of one type of actor. */
public final class RepLayout {
    /** The most leaves in a layout, counting those of its collections' items. */
    public static final int MAX_CMDS = 4096;
    /** The most bytes in the row of an actor or an item, with every string at its maximum. */
    public static final int MAX_ROW_BYTES = 1 << 20;
    /** The most bytes in an actor's collections when all are full. */
    public static final int MAX_COLLECTION_BYTES = 1 << 28;
    /** The deepest nesting of structs and arrays. */
    public static final int MAX_DEPTH = 32;
    /** The longest name of a layout, and the longest path of a leaf. */
    public static final int MAX_NAME_LENGTH = 1024;

    private final String name;
    private final int id;
    private final Shape shape;
    private final List<Cmd> cmds;
    private final List<Parent> parents;
    private final Relevance relevance;
    private final List<Cmd> position;
    private final float priority;
    private final int sendInterval;

    private RepLayout(Builder builder) {
        shape = builder.draft.finish();
        name = builder.draft.name();
        id = builder.draft.layoutId();
        cmds = List.copyOf(builder.draft.cmds());
        parents = List.copyOf(builder.draft.parents());
        relevance = builder.relevance;
        position = builder.position;
        priority = builder.priority;
        sendInterval = builder.sendInterval;
    }

    public static Builder builder(String name) {
        return new Builder(name);
    }

    public String name() {
        return name;
    }

    /** A positive number that no other layout in this process has. It is not sent. */
    public int id() {
        return id;
    }

    /** The actor's row. */
    public Shape shape() {
        return shape;
    }

    /** Every leaf in the order of declaration. Those of a collection's items follow the collection. */
    public List<Cmd> cmds() {
        return cmds;
    }

    /** The top-level properties. */
    public List<Parent> parents() {
        return parents;
    }

    /** The top-level property with a name. Look it up once, at set-up. */
    public Parent parent(String parentName) {
        return parents.stream()
                .filter(parent -> parent.name().equals(parentName))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("no such property: layout=" + name + " property=" + parentName));
    }

    /** Who sees a new actor. */
    public Relevance relevance() {
        return relevance;
    }

    /** The two cmds that place an actor on the map, or none. */
    public List<Cmd> position() {
        return position;
    }

    /** The priority of a new actor. */
    public float priority() {
        return priority;
    }

    /** The ticks from one compare of a changing actor to the next. */
    public int sendInterval() {
        return sendInterval;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Declares a layout. {@link #build()} reports all mistakes together. */
    public static final class Builder implements Fields {
        final Draft draft;
        private Relevance relevance = Relevance.ALWAYS;
        private List<Cmd> position = List.of();
        private float priority = 1;
        private int sendInterval = 1;
        private boolean built;

        private Builder(String name) {
            draft = new Draft(name);
        }

        /** Declares a property that every connection may read. */
        @Override
        public <P> P add(String name, PropertyType<P> type) {
            return add(name, type, Audience.EVERYONE);
        }

        /** Declares a property for an audience. */
        public <P> P add(String name, PropertyType<P> type, Audience audience) {
            requireOpen();
            return draft.parent(name, audience, () -> draft.member("", name, type));
        }

        /** Who sees a new actor; {@link Relevance#ALWAYS} unless set. */
        public Builder relevance(Relevance value) {
            relevance = value;
            return this;
        }

        /** The numbers that place an actor on the map, for {@link Relevance#NEARBY} and for priority by distance. */
        public Builder position(Property x, Property y) {
            position = List.of(x.cmd(), y.cmd());
            for (Property axis : List.of(x, y)) {
                Cmd cmd = axis.cmd();
                boolean number = List.of(Kind.INTEGER, Kind.QUANTISED, Kind.FLOAT, Kind.DOUBLE)
                        .contains(cmd.kind());
                if (cmd.layoutId() != draft.layoutId()
                        || axis.cmds().size() > 1
                        || cmd.collection() != null
                        || !number) {
                    draft.error(axis.name(), "a position must be a single number of this layout");
                } else if (cmd.audience() != Audience.EVERYONE && cmd.audience() != Audience.INITIAL_ONLY) {
                    draft.error(axis.name(), "a position decides what is sent, so everyone must be in its audience");
                }
            }
            return this;
        }

        /** How fast an actor gains urgency while it waits for a connection's budget; 1 unless set. */
        public Builder priority(float value) {
            priority = value;
            return this;
        }

        /** Compares and sends an actor's writes at most once in this many ticks; 1 unless set. */
        public Builder sendInterval(int ticks) {
            sendInterval = ticks;
            return this;
        }

        /**
         * Compiles the layout.
         *
         * @throws SchemaException with every mistake
         */
        public RepLayout build() {
            requireOpen();
            built = true;
            if (!(priority > 0 && Float.isFinite(priority))) {
                draft.error("*", "the priority must be a positive number: priority=" + priority);
            }
            if (sendInterval < 1) {
                draft.error("*", "the send interval must be at least 1: ticks=" + sendInterval);
            }
            if (relevance == Relevance.NEARBY && position.isEmpty()) {
                draft.error("*", "relevance NEARBY needs a position");
            }
            return new RepLayout(this);
        }

        private void requireOpen() {
            if (built) {
                throw new IllegalStateException("the layout is already built: layout=" + draft.name());
            }
        }
    }
}
