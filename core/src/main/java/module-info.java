/** The replication engine. Start with {@link io.shadowring.server.World}. */
module io.shadowring {
    requires transitive org.agrona;
    requires io.shadowring.offheap;
    requires jdk.jfr;
    requires static org.jspecify;

    exports io.shadowring;
    exports io.shadowring.layout;
    exports io.shadowring.replica;
    exports io.shadowring.server;
    exports io.shadowring.smoothing;
    exports io.shadowring.testing;
}
