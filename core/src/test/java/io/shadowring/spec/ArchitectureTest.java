package io.shadowring.spec;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packages form layers, and the engine stands on nothing but offheap, Agrona and the JDK. */
class ArchitectureTest {
    private static final JavaClasses ENGINE = ArchConfiguration.withThreadLocalScope(configuration -> {
        configuration.setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("io.shadowring");
    });

    @ParameterizedTest
    @CsvSource({
        "offheap, ''",
        "layout, offheap",
        "wire, offheap layout",
        "store, offheap layout wire",
        "event, offheap layout wire",
        "interest, offheap layout wire store event",
        "send, offheap layout wire store event interest",
        "server, offheap layout wire store event interest send",
        "replica, offheap layout wire event",
        "testing, offheap layout wire server replica"
    })
    void aPackageUsesOnlyTheLayersBelowIt(String layer, String below) {
        Stream<String> own = Stream.of((layer + " " + below).split(" ")).map(name -> "io.shadowring." + name);
        Stream<String> shared = layer.equals("offheap") ? Stream.of() : Stream.of("io.shadowring");
        String[] allowed = Stream.concat(Stream.concat(own, shared), Stream.of("java..", "jdk.jfr..", "org.."))
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage("io.shadowring." + layer)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(ENGINE);
    }

    @Test
    void thereAreNoCyclesBetweenPackages() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void theOnlyLibraryIsAgronaAndTheNullnessAnnotations() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.shadowring..", "org.agrona..", "org.jspecify.annotations", "java..", "jdk.jfr..")
                .check(ENGINE);
    }

    @Test
    void theEngineHasNoSocketFileClockOrLockAndStartsNoThread() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.net..",
                        "java.nio.channels..",
                        "java.nio.file..",
                        "java.time..",
                        "java.util.concurrent.locks..")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Thread.class, "start")
                .check(ENGINE);
    }
}
