package io.shadowring.quic;

import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Map;

/** A server's private key. It extends Netty's class only to reach the PEM reader there, and has no instances. */
abstract class Keys extends SslContext {
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA", "Ed25519", "Ed25519");

    private Keys() {}

    static PrivateKey read(Path pem) throws IOException {
        try {
            return toPrivateKey(pem.toFile(), null);
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new IOException("cannot read an unencrypted PEM private key: file=" + pem, e);
        }
    }

    /** Whether two keys are known not to be a pair. TLS would find that out only in each client's handshake. */
    static boolean isMismatched(PrivateKey key, PublicKey certified) {
        String kind = certified instanceof ECPublicKey ? "EC" : certified.getAlgorithm();
        String algorithm = SIGNATURES.get(kind);
        if (algorithm == null || !"PKCS#8".equals(key.getFormat())) {
            return false;
        }
        try {
            Signature signature = Signature.getInstance(algorithm);
            // Netty may have read the key with Bouncy Castle, whose own classes the JDK does not sign with.
            signature.initSign(KeyFactory.getInstance(kind).generatePrivate(new PKCS8EncodedKeySpec(key.getEncoded())));
            byte[] signed = signature.sign();
            signature.initVerify(certified);
            return !signature.verify(signed);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this JVM cannot check the certificate's kind of key", e);
        } catch (GeneralSecurityException anotherKindOrSize) {
            return true;
        }
    }
}
