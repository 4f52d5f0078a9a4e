package io.shadowring.layout;

import java.util.Set;

/**
 * Keeps the subclasses of {@link ActorReader} to the engine, since properties trust the addresses that those give.
 * {@code sealed} cannot say so: it would make this package depend on those above it, and their classes public.
 */
final class Sealing {
    private static final Set<String> PACKAGES =
            Set.of("io.shadowring.event", "io.shadowring.replica", "io.shadowring.server");

    private Sealing() {}

    static void requireEngine(Class<?> type) {
        if (!type.getModule().equals(Sealing.class.getModule()) || !PACKAGES.contains(type.getPackageName())) {
            throw new UnsupportedOperationException(
                    "only the engine can extend ActorReader, ActorWriter or Payload: class=" + type.getName());
        }
    }
}
