package io.shadowring.quic;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The certificate chain and private key that a server proves itself with. Immutable. */
public final class ServerCertificate {
    private static final Duration DEVELOPMENT_LIFE = Duration.ofDays(30);

    private final QuicSslContext context;
    private final String pin;

    private ServerCertificate(PrivateKey key, List<X509Certificate> chain) {
        if (chain.isEmpty()) {
            throw new IllegalArgumentException("the chain has no certificate");
        }
        X509Certificate leaf = chain.get(0);
        if (Keys.isMismatched(key, leaf.getPublicKey())) {
            throw new IllegalArgumentException(
                    "the private key does not match the chain's first certificate, which must "
                            + "be the server's: subject=" + leaf.getSubjectX500Principal());
        }
        Network.requireNativeLibrary();
        context = QuicSslContextBuilder.forServer(key, null, chain.toArray(X509Certificate[]::new))
                .applicationProtocols(Protocol.NAME)
                .build();
        pin = Trust.pinOf(leaf);
    }

    /**
     * Reads PEM files, as a certificate authority issues them.
     *
     * @param chain the server's certificate, then any intermediates
     * @param key its private key, unencrypted
     * @throws IOException if a file cannot be read, or the key is not that certificate's
     */
    public static ServerCertificate fromPem(Path chain, Path key) throws IOException {
        List<X509Certificate> certificates = Trust.read(chain);
        try {
            return new ServerCertificate(Keys.read(key), certificates);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage() + " chain=" + chain + " key=" + key, e);
        }
    }

    /**
     * Takes a key and its chain, the server's certificate first, from a key store or a secret manager.
     *
     * @throws IllegalArgumentException if the key is not that certificate's
     */
    public static ServerCertificate of(PrivateKey key, List<X509Certificate> chain) {
        return new ServerCertificate(key, chain);
    }

    /**
     * Makes a self-signed certificate for local development, good for 30 days and kept only in memory. No client trusts
     * it unless it is given the {@link #pin()}.
     */
    public static ServerCertificate forDevelopment() {
        Instant now = Instant.now();
        X509Bundle bundle;
        try {
            bundle = new CertificateBuilder()
                    .subject("CN=Shadowring development")
                    .addSanDnsName("localhost")
                    .notBefore(now.minus(Duration.ofDays(1)))
                    .notAfter(now.plus(DEVELOPMENT_LIFE))
                    .ecp256()
                    // The builder self-signs nothing else.
                    .setIsCertificateAuthority(true)
                    .buildSelfSigned();
        } catch (Exception e) {
            throw new IllegalStateException("cannot make a certificate on this JVM", e);
        }
        return of(bundle.getKeyPair().getPrivate(), List.of(bundle.getCertificate()));
    }

    /**
     * The certificate's fingerprint, as {@code sha256:} and 64 hex digits, for {@link QuicClient.Builder#pin}. It is no
     * secret, so it can go to another process on a command line.
     */
    public String pin() {
        return pin;
    }

    QuicSslContext context() {
        return context;
    }
}
