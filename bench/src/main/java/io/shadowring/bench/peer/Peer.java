package io.shadowring.bench.peer;

/** Another library's server and clients in this JVM, with everyone already up to date with the script. */
public interface Peer {
    /** The server's share of a tick: applies the script's writes and fills each connection's buffer. */
    void serve();

    /** The bytes that the last {@link #serve()} wrote, over all connections. */
    long bytesSent();

    /** How many clients decode, starting from the first. */
    int decodingClients();

    /** Applies one client's share of the last {@link #serve()}. */
    void decode(int client);

    /** Counts the actors on which a decoding client and the script disagree. */
    long mismatches();
}
