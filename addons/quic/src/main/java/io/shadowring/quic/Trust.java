package io.shadowring.quic;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Which servers a client believes. Chains and host names are checked by the JDK. */
@FunctionalInterface
interface Trust {
    void check(X509Certificate[] chain, String authType, SSLEngine engine) throws CertificateException;

    /** The authorities of the JVM's trust store. */
    static Trust system() {
        return byAuthorities(null);
    }

    static Trust authorities(Path pem) throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : read(pem)) {
                store.setCertificateEntry(pinOf(authority), authority);
            }
            return byAuthorities(store);
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot trust the certificates: file=" + pem, e);
        }
    }

    /** One certificate, whatever host it is reached at. */
    static Trust pinned(String pin) {
        String expected = pin.strip().toLowerCase(Locale.ROOT);
        if (!expected.matches("sha256:[0-9a-f]{64}")) {
            throw new IllegalArgumentException("a pin is sha256: and 64 hex digits: pin=" + pin);
        }
        return (chain, authType, engine) -> {
            String actual = pinOf(chain[0]);
            if (!actual.equals(expected)) {
                throw new CertificateException(
                        "the certificate is not the pinned one: pinned=" + expected + " server=" + actual);
            }
            chain[0].checkValidity();
        };
    }

    static String pinOf(X509Certificate certificate) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
            return "sha256:" + HexFormat.of().formatHex(digest);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("the certificate cannot be encoded", e);
        }
    }

    /** The certificates of a PEM file; at least one. */
    static List<X509Certificate> read(Path pem) throws IOException {
        try (InputStream in = Files.newInputStream(pem)) {
            List<X509Certificate> all = CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (all.isEmpty()) {
                throw new CertificateException("the file is empty");
            }
            return all;
        } catch (CertificateException e) {
            throw new IOException("cannot read a PEM certificate: file=" + pem, e);
        }
    }

    /** A context for one handshake. TLS reports a rejection only as a number, so its cause goes to a consumer. */
    default QuicSslContext context(Consumer<Exception> onRejected) {
        return QuicSslContextBuilder.forClient()
                .trustManager(new Manager(this, onRejected))
                .endpointIdentificationAlgorithm("HTTPS")
                .applicationProtocols(Protocol.NAME)
                .build();
    }

    private static Trust byAuthorities(@Nullable KeyStore store) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return ((X509ExtendedTrustManager) factory.getTrustManagers()[0])::checkServerTrusted;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("cannot load the trust store", e);
        }
    }

    /** Answers the one question that a QUIC client asks, and refuses the rest. */
    final class Manager extends X509ExtendedTrustManager {
        private final Trust trust;
        private final Consumer<Exception> onRejected;

        private Manager(Trust trust, Consumer<Exception> onRejected) {
            this.trust = trust;
            this.onRejected = onRejected;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            try {
                trust.check(chain, authType, engine);
            } catch (CertificateException | RuntimeException e) {
                onRejected.accept(e);
                throw e;
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw unsupported();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        private static CertificateException unsupported() {
            return new CertificateException("only a QUIC server's certificate can be checked");
        }
    }
}
