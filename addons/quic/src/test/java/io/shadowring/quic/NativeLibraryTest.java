package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.Schema;
import java.io.File;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLibraryTest {
    @ParameterizedTest
    @ValueSource(classes = {StartServer.class, StartClient.class})
    void aMissingNativeLibraryIsNamedWithItsCure(Class<?> firstUse) throws Exception {
        List<URL> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("netty-codec-native-quic")) {
                kept.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object use = loader.loadClass(firstUse.getName()).getConstructor().newInstance();

            assertThat(use.getClass()).isNotEqualTo(firstUse);
            assertThatThrownBy(((Callable<?>) use)::call)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("native library", "netty-codec-native-quic", "class path")
                    .hasCauseInstanceOf(UnsatisfiedLinkError.class);
        }
    }

    public static final class StartServer implements Callable<ServerCertificate> {
        @Override
        public ServerCertificate call() {
            return ServerCertificate.forDevelopment();
        }
    }

    public static final class StartClient implements Callable<QuicClient> {
        @Override
        public QuicClient call() throws Exception {
            try (DatagramSocket own = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
                return QuicClient.builder(Schema.of(), "ada").start((InetSocketAddress) own.getLocalSocketAddress());
            }
        }
    }
}
