package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import io.shadowring.server.WorldConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificateTest {
    private static final String HOST = "game.test";

    private final AtomicInteger tokensSeen = new AtomicInteger();

    @TempDir
    Path folder;

    @Test
    void aDevelopmentCertificateIsNotTrustedWithoutItsPin() throws IOException {
        try (Game game = serve(Game.CERTIFICATE)) {
            assertRejected(game, QuicClient.builder(Game.SCHEMA, "ada"), "localhost", "certification path");
        }
    }

    @Test
    void aPinTrustsOneCertificateOnly() throws IOException {
        ServerCertificate other = ServerCertificate.forDevelopment();
        try (Game game = serve(other)) {
            assertRejected(game, Game.client("ada"), "localhost", "server=" + other.pin());
            String asPasted = " " + other.pin().toUpperCase(Locale.ROOT) + "\n";
            assertThat(game.join(Game.client("ada").pin(asPasted)).isConnected())
                    .isTrue();
        }
        assertThatThrownBy(() -> Game.client("ada").pin("1234")).hasMessageContaining("64 hex digits");
    }

    @Test
    void aCertificateFromATrustedAuthorityIsGoodForItsOwnHostOnly() throws Exception {
        try (Game game = serve(issued(new CertificateBuilder().ecp256()))) {
            assertRejected(game, trusting(), "other.test", "other.test");
            assertRejected(game, trusting(), "127.0.0.1", "127.0.0.1");
            try (QuicClient client = trusting().connect(named(game, HOST))) {
                assertThat(client.isConnected()).isTrue();
            }
        }
    }

    @Test
    void anRsaCertificateWorksToo() throws Exception {
        try (Game game = serve(issued(new CertificateBuilder().rsa2048()));
                QuicClient client = trusting().connect(named(game, HOST))) {
            assertThat(client.isConnected()).isTrue();
        }
    }

    @Test
    void anExpiredCertificateIsRejectedEvenIfPinned() throws Exception {
        Instant now = Instant.now();
        ServerCertificate expired = issued(new CertificateBuilder()
                .notBefore(now.minus(Duration.ofDays(2)))
                .notAfter(now.minus(Duration.ofDays(1))));
        try (Game game = serve(expired)) {
            assertRejected(game, trusting(), HOST, "validity");
            assertRejected(game, Game.client("ada").pin(expired.pin()), HOST, "NotAfter");
        }
    }

    @Test
    void aFileThatIsNotWhatItShouldBeIsNamed() throws Exception {
        issued(new CertificateBuilder());
        Path chain = folder.resolve("chain.pem");
        Path key = folder.resolve("key.pem");
        assertThatThrownBy(() -> ServerCertificate.fromPem(key, chain))
                .hasMessageContaining("certificate: file=" + key);
        assertThatThrownBy(() -> ServerCertificate.fromPem(chain, chain))
                .hasMessageContaining("private key: file=" + chain);
    }

    @Test
    void aKeyThatIsNotTheCertificatesIsRefusedAtOnce() throws Exception {
        List<CertificateBuilder> kinds = List.of(
                new CertificateBuilder().ecp256(),
                new CertificateBuilder().algorithm(CertificateBuilder.Algorithm.ecp384),
                new CertificateBuilder().algorithm(CertificateBuilder.Algorithm.ed25519),
                new CertificateBuilder().rsa2048());
        Path chain = folder.resolve("chain.pem");
        List<Path> otherKeys = new ArrayList<>();
        for (CertificateBuilder kind : kinds) {
            issued(kind);
            otherKeys.add(Files.move(folder.resolve("key.pem"), folder.resolve("other" + otherKeys.size())));
        }

        for (CertificateBuilder kind : kinds) {
            issued(kind);
            for (Path key : otherKeys) {
                assertThatThrownBy(() -> ServerCertificate.fromPem(chain, key))
                        .isInstanceOf(IOException.class)
                        .hasMessageContainingAll("does not match", "CN=Game", "chain=" + chain, "key=" + key);
            }
        }
    }

    private ServerCertificate issued(CertificateBuilder leaf) throws Exception {
        X509Bundle authority = new CertificateBuilder()
                .subject("CN=Test authority")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        X509Bundle bundle = leaf.subject("CN=Game")
                .addSanDnsName(HOST)
                .addExtendedKeyUsageServerAuth()
                .setKeyUsage(true, CertificateBuilder.KeyUsage.digitalSignature)
                .buildIssuedBy(authority);
        Files.writeString(folder.resolve("authority.pem"), authority.getCertificatePEM());
        return ServerCertificate.fromPem(
                Files.writeString(folder.resolve("chain.pem"), bundle.getCertificatePathPEM()),
                Files.writeString(folder.resolve("key.pem"), bundle.getPrivateKeyPEM()));
    }

    private QuicClient.Builder trusting() throws IOException {
        return QuicClient.builder(Game.SCHEMA, "ada").authorities(folder.resolve("authority.pem"));
    }

    private Game serve(ServerCertificate certificate) throws IOException {
        Authenticator<String> counting = (token, from) -> {
            tokensSeen.incrementAndGet();
            return Game.NAMES.authenticate(token, from);
        };
        return new Game(WorldConfig.builder(), certificate, counting, builder -> builder);
    }

    private void assertRejected(Game game, QuicClient.Builder client, String host, String cause) {
        assertThatThrownBy(() -> client.connect(named(game, host)))
                .hasMessageStartingWith("BAD_CERTIFICATE")
                .hasMessageContaining(cause);
        assertThat(tokensSeen).hasValue(0);
    }

    /** The server's loopback address under a name, with no look-up. */
    private static InetSocketAddress named(Game game, String host) throws IOException {
        InetSocketAddress address = game.address();
        return new InetSocketAddress(
                InetAddress.getByAddress(host, address.getAddress().getAddress()), address.getPort());
    }
}
