package io.shadowring.layout;

/**
 * The values of one event, read and written with the properties of its {@link EventType#payload() payload layout}. A
 * world or a replica lends it out and reuses it, so do not keep it. By {@link Cmd}, name {@link #NO_ACTOR}.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public abstract class Payload extends ActorWriter {
    /**
     * For the engine.
     *
     * @hidden
     */
    protected Payload() {}

    public abstract EventType type();

    @Override
    public final long addItem(Cmd collection, long actor) {
        throw noCollections(collection);
    }

    @Override
    public final void removeItem(Cmd collection, long actor, long item) {
        throw noCollections(collection);
    }

    private static IllegalArgumentException noCollections(Cmd collection) {
        return new IllegalArgumentException("an event has no collections: property=" + collection.name());
    }
}
