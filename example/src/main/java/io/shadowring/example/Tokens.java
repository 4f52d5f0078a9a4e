package io.shadowring.example;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;

/** Stands in for an account service: a token is a secret from the environment, and then the player's name. */
final class Tokens {
    static final String VARIABLE = "ARENA_SECRET";

    private static final String SECRET =
            Objects.requireNonNull(System.getenv(VARIABLE), "the environment has no " + VARIABLE);

    private Tokens() {}

    static String of(String name) {
        return SECRET + " " + name;
    }

    /** The player's name, if the token is good. */
    static Optional<String> nameIn(String token) {
        String name = token.substring(token.lastIndexOf(' ') + 1);
        boolean good = MessageDigest.isEqual(
                token.getBytes(StandardCharsets.UTF_8), of(name).getBytes(StandardCharsets.UTF_8));
        return good && name.matches("\\w{1," + Arena.NAME_BYTES + "}") ? Optional.of(name) : Optional.empty();
    }
}
