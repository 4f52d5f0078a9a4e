package io.shadowring.bench.peer;

/** Another library's server and clients in this JVM, with everyone already up to date with the script. */
public interface Peer {
    /** Only a few clients decode, because a hundred would push the server out of the processor's caches. */
    int DECODING_CLIENTS = 2;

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
