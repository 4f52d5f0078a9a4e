package io.shadowring.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.codegen.processor.ShadowringProcessor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs javac on sources, with every lint on. A line that must be an error ends with a comment of part of its message. */
class CompilerTest {
    private static final String HEADER =
            "package game; import io.shadowring.codegen.*; import io.shadowring.layout.Audience;"
                    + " import io.shadowring.layout.Relevance; import io.shadowring.layout.EventType.Direction; import java.util.List; ";

    @TempDir
    Path directory;

    @Test
    void everyMistakeInAPropertyIsAnErrorOnItsLine() throws IOException {
        assertErrors("""
                public class Source {
                enum Empty {}
                enum Mood { CALM }
                private enum Secret { ONE }
                @Struct interface Bag { @MaxItems(2) List<Integer> items(); }
                @Actor interface Other {}
                @Actor interface Wrong {
                int sound();
                char letter(); // cannot be a property
                Integer boxed(); // cannot be a property
                void nothing(); // cannot be a property
                Other other(); // with a Reference
                void sound(int value); // its setter is generated
                default int twice() { return 2; } // has no body
                String name(); // needs @MaxBytes
                int[] slots(); // needs @Length
                List<Integer> laps(); // needs @MaxItems
                @MaxItems(2) List<?> any(); // cannot be a property
                @Length(2) int[][] grid(); // one length for each dimension
                @Length({2, 2}) int[] row(); // one length for each dimension
                @Length(0) int[] none(); // the length must be from 1
                @Length(5000000) int[] huge(); // the length must be from 1
                @Length(3) @Range(min = 2, max = 1) int[] empty(); // the range is empty
                @Range(min = 0, max = 200) byte small(); // does not fit in 8 bits
                @Range(min = 0, max = 1) float ratio(); // @Quantised for floats
                @Quantised(min = 0, max = 1, step = 1) int whole(); // @Quantised does not apply
                @Quantised(min = 0, max = 1, step = 0) float flat(); // the step must be a positive number
                @Quantised(min = {0, 0}, max = 1, step = 1) Vec3 at(); // one for each of the 3 axes
                @Range(min = 0, max = 9) @Default("10") int high(); // the default is outside the range
                @Default("1.5") int half(); // not a value of its type
                @Default("1e99") float vast(); // not a value of its type
                @Default("yes") boolean flag(); // one of [true, false]
                @Default("calm") Mood mood(); // one of [CALM]
                @Default("1") Reference target(); // @Default does not apply
                @MaxBytes(1) @Default("é") String tag(); // longer than the maximum
                @MaxBytes(4) @Default("abc") byte[] odd(); // not a value of its type
                @Bits(25) Angle heading(); // bits must be from 1 to 24
                Empty blank(); // has no constants
                Secret secret(); // not visible
                @MaxItems(2) Keyed<Bag> bags(); // cannot be inside another
                }}""");
    }

    @Test
    void everyMistakeInAnInterfaceIsAnErrorOnItsLine() throws IOException {
        assertErrors("""
                public class Source {
                @Actor static class Concrete {} // must be an interface
                @Actor interface Generic<T> {} // no type parameters
                @Actor @Struct interface Both {} // only one of
                @Struct interface Hollow {} // at least one property
                @Struct interface Loop {
                Loop next(); // would contain itself
                @VisibleTo(Audience.OWNER) int secret(); // only to a top-level property
                }
                @Actor(relevance = Relevance.NEARBY) // needs a position
                interface Lost {}
                @Actor(position = "at") interface Tall { Vec3 at(); } // one Vec2, or two numbers
                @Actor(position = {"x", "z"}) interface Typo { int x(); int y(); } // position=z
                @Actor(position = "at") interface Shy { @VisibleTo(Audience.OWNER) Vec2 at(); } // everyone must be
                @Actor(priority = 0) interface Idle {} // the priority must be a positive number
                @Actor(sendInterval = 0) interface Eager {} // the send interval must be at least 1
                @Actor interface Wide { @Length(3000) int[] a(); @Length(3000) int[] b(); } // limit of 4096
                @Event(direction = Direction.TO_CLIENT) interface Big {
                @MaxBytes(2000) String text(); // over the limit
                @MaxItems(2) List<Integer> list(); // no collections
                }
                interface Left { int x(); }
                interface Right { int x(); } // declared twice
                @Actor interface Torn extends Left, Right {}
                @Bits(3) int stray() { return 0; } // only a method of an interface
                }""");
    }

    @Test
    void aMissingTypeOrConstantIsLeftToJavac() throws IOException {
        assertErrors("""
                @Actor public interface Source {
                @MaxBytes(UNKNOWN) String name(); // cannot find symbol
                Missing missing(); // cannot find symbol
                }""");
    }

    @Test
    void aGeneratedNameThatAClassAlreadyHasIsAnError() throws IOException {
        assertErrors("""
                @Actor public interface Source {} // cannot write SourceListener
                class SourceListener {}
                """);
    }

    @Test
    void awkwardNamesCompileAndKeepTheirMeaning() throws Exception {
        assertErrors("""
                public class Source {
                public enum AI { EASY, HARD }
                public enum World { FLAT }
                public enum Override { ON }
                @Struct public interface Class {
                  int wrap(); int item(); int handles(); int fields(); int from(); int TYPE(); int Types(); int game();
                  @Default("HARD") AI AI();
                  @Length(2) @MaxItems(2) Keyed<int[]> items();
                }
                public interface Base<T> { @MaxItems(2) List<T> inherited(); int overridden(); }
                @Actor(name = "a \\"quoted\\" $name") public interface Switch extends Base<AI> {
                  @Default("3") int overridden();
                  int actor(); int wrap(); int spawn(); int despawn(); int to(); int from(); int value();
                  int hashCode(); int clone(); int yield(); int record(); int Int(); int $d$(); int layout(); int builder();
                  int fooBar(); int foo_bar(); int FooBar(); int größe();
                  @Default("HARD") AI ai(); World world(); Override override();
                  Vec2 at(); @Default("7") float atX();
                  Class item(); Class Item();
                  @MaxItems(2) @MaxBytes(2) List<byte[]> blobs(); int blobsSize();
                  @MaxItems(2) @Length(2) Keyed<Quaternion>[] turns();
                  @MaxItems(2) @MaxBytes(2) Keyed<String> words();
                  static int helper() { return 1; }
                }
                @Event(direction = Direction.TO_CLIENT) public interface Default_ {
                  int start(); int send(); int event(); int world(); int actor(); @MaxBytes(2) byte[] tryWrap();
                }
                public static String run() {
                  try (var world = new io.shadowring.server.World(io.shadowring.layout.Schema.of(SwitchLayout.LAYOUT))) {
                    SwitchWriter it = new SwitchWriter(world).spawn().actor_(5).hashCode_(6).at(1, 2);
                    return SwitchLayout.LAYOUT + " " + it.actor_() + it.hashCode_() + it.overridden() + " " + it.atX()
                        + " " + it.atX_() + " " + it.ai() + " " + it.item().AI() + " " + SwitchLayout.LAYOUT_;
                  }
                }}""");

        URL[] path = {directory.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, new WithoutCodegen())) {
            assertThat(loader.loadClass("game.Source").getMethod("run").invoke(null))
                    .isEqualTo("a \"quoted\" $name 563 7.0 1.0 HARD HARD layout");
        }
    }

    @Test
    void anActorMayHave1024Properties() throws IOException {
        assertErrors(IntStream.range(0, 1024)
                .mapToObj(i -> "@Quantised(min = 0, max = 9, step = 0.5) @Default(\"2\") float p" + i + "();")
                .collect(Collectors.joining("\n", "@Actor public interface Source {", "}")));

        assertThat(directory.resolve("game/SourceListener.class")).exists();
    }

    /** Checks every error and warning against the comments in a source. */
    private void assertErrors(String source) throws IOException {
        Path file = Files.writeString(directory.resolve("Source.java"), HEADER + source);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<String> options = List.of(
                    "-Xlint:all,-path", "-d", directory.toString(), "-processor", ShadowringProcessor.class.getName());
            javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjects(file))
                    .call();
        }
        Map<Long, String> found = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> !diagnostic.getCode().startsWith("compiler.warn.proc.type."))
                .collect(Collectors.toMap(
                        Diagnostic::getLineNumber, diagnostic -> diagnostic.getMessage(Locale.ROOT), String::concat));
        List<String> lines = source.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int comment = lines.get(i).indexOf("// ");
            if (comment >= 0) {
                assertThat(found.remove(i + 1L))
                        .as(lines.get(i))
                        .contains(lines.get(i).substring(comment + 3));
            }
        }
        assertThat(found).isEmpty();
    }

    /** The class path of a game at run time. */
    private static final class WithoutCodegen extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("io.shadowring.codegen") || name.startsWith("com.palantir")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }
}
