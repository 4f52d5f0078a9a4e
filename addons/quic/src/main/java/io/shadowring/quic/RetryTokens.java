package io.shadowring.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Address validation. A first packet gets only a QUIC Retry with a token, and the server keeps nothing until the token
 * comes back from the address it was sent to. The network thread owns it.
 *
 * <p>A token is the time it was made, a tag, and the client's first connection id. The tag is the JDK's HMAC-SHA256 of
 * the other two with the address and port, under a key that never leaves this object.
 */
final class RetryTokens implements QuicTokenHandler {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int TAG_BYTES = 32;
    private static final int ID_OFFSET = Long.BYTES + TAG_BYTES;
    private static final int MAX_ID_BYTES = 20;
    private static final int INVALID = -1;

    private final Mac mac;
    private final long lifeNanos;
    private final LongSupplier nanoClock;
    private final long origin;
    private final Predicate<InetAddress> hasRoom;

    /** A good token from an address that has no room is ignored; the client repeats it until its handshake times out. */
    RetryTokens(Duration life, LongSupplier nanoClock, Predicate<InetAddress> hasRoom) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has " + ALGORITHM, e);
        }
        lifeNanos = life.toNanos();
        this.nanoClock = nanoClock;
        origin = nanoClock.getAsLong();
        this.hasRoom = hasRoom;
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
        long now = now();
        out.writeLong(now).writeBytes(tag(now, address, connectionId)).writeBytes(connectionId.slice());
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress address) {
        int idBytes = token.readableBytes() - ID_OFFSET;
        if (idBytes < 0 || idBytes > MAX_ID_BYTES) {
            return INVALID;
        }
        int at = token.readerIndex();
        long made = token.getLong(at);
        boolean ours = MessageDigest.isEqual(
                tag(made, address, token.slice(at + ID_OFFSET, idBytes)),
                ByteBufUtil.getBytes(token, at + Long.BYTES, TAG_BYTES));
        return ours && now() - made <= lifeNanos && hasRoom.test(address.getAddress()) ? ID_OFFSET : INVALID;
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + MAX_ID_BYTES;
    }

    private long now() {
        return nanoClock.getAsLong() - origin;
    }

    private byte[] tag(long made, InetSocketAddress address, ByteBuf connectionId) {
        byte[] host = address.getAddress().getAddress();
        mac.update(ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES)
                .putLong(made)
                .putInt(address.getPort())
                .putInt(host.length)
                .array());
        mac.update(host);
        return mac.doFinal(ByteBufUtil.getBytes(connectionId));
    }
}
