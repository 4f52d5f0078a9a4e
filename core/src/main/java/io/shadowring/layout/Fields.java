package io.shadowring.layout;

/** Where the members of a layout or a struct are declared. */
public interface Fields {
    /** Declares a member and returns its handle. Mistakes are reported when the layout is built. */
    <P> P add(String name, PropertyType<P> type);
}
