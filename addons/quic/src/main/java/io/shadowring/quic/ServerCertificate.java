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

    private ServerCertificate(QuicSslContextBuilder builder, X509Certificate leaf) {
        context = builder.applicationProtocols(Protocol.NAME).build();
        pin = Trust.pinOf(leaf);
    }

    /**
     * Reads PEM files, as a certificate authority issues them.
     *
     * @param chain the server's certificate, then any intermediates
     * @param key its private key, unencrypted
     */
    public static ServerCertificate fromPem(Path chain, Path key) throws IOException {
        X509Certificate leaf = Trust.read(chain).get(0);
        try {
            return new ServerCertificate(QuicSslContextBuilder.forServer(key.toFile(), null, chain.toFile()), leaf);
        } catch (IllegalArgumentException e) {
            throw new IOException("cannot read an unencrypted PEM private key: file=" + key, e);
        }
    }

    /** Takes a key and its chain, the server's certificate first, from a key store or a secret manager. */
    public static ServerCertificate of(PrivateKey key, List<X509Certificate> chain) {
        return new ServerCertificate(
                QuicSslContextBuilder.forServer(key, null, chain.toArray(X509Certificate[]::new)), chain.get(0));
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
