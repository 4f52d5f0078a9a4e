package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An honest client never presents a bad token, so these go to the handler itself. No socket is opened. */
class RetryTokensTest {
    private static final InetSocketAddress CLIENT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 4000);

    private final ByteBuf id = Unpooled.copyLong(0x1122334455667788L);
    private final ByteBuf token = Unpooled.buffer();
    private long now;
    private final RetryTokens tokens = newServer();

    @BeforeEach
    void issue() {
        assertThat(tokens.writeToken(token, id, CLIENT)).isTrue();
    }

    @Test
    void aTokenGivesBackItsConnectionId() {
        assertThat(token.skipBytes(tokens.validateToken(token, CLIENT))).isEqualTo(id);
    }

    @Test
    void aTokenIsGoodOnlyAtItsAddressAndPortAndServer() throws UnknownHostException {
        InetAddress elsewhere = InetAddress.getByAddress(new byte[] {127, 0, 0, 2});
        assertThat(tokens.validateToken(token, new InetSocketAddress(elsewhere, 4000)))
                .isNegative();
        assertThat(tokens.validateToken(token, new InetSocketAddress(CLIENT.getAddress(), 4001)))
                .isNegative();
        assertThat(newServer().validateToken(token, CLIENT)).isNegative();
    }

    @Test
    void aTokenExpires() {
        now += Duration.ofSeconds(11).toNanos();
        assertThat(tokens.validateToken(token, CLIENT)).isNegative();
    }

    @Test
    void aTokenChangedOrCutAtAnyByteIsInvalid() {
        for (int i = 0; i < token.readableBytes(); i++) {
            assertThat(tokens.validateToken(token.copy().setByte(i, token.getByte(i) ^ 1), CLIENT))
                    .isNegative();
            assertThat(tokens.validateToken(token.slice(0, i), CLIENT)).isNegative();
        }
    }

    private RetryTokens newServer() {
        return new RetryTokens(Duration.ofSeconds(10), () -> now, from -> true);
    }
}
