/** A server and a client over QUIC. Start with {@link io.shadowring.quic.QuicServer}. */
module io.shadowring.quic {
    requires static org.jspecify;
    requires transitive io.shadowring;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.classes.quic;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.pkitesting;
    requires io.netty.transport;

    exports io.shadowring.quic;
    exports io.shadowring.quic.testing;
}
