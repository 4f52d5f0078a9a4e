package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What the command did. */
record Result(int status, String out, String err) {
    /** Runs the command on some arguments, of which a path is one and a string is any number. */
    static Result of(Object... arguments) {
        String[] words = Arrays.stream(arguments)
                .flatMap(one -> one instanceof Path
                        ? Stream.of(one.toString())
                        : Stream.of(one.toString().split(" ")))
                .toArray(String[]::new);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Result(
                Main.execute(new PrintWriter(out), new PrintWriter(err), words), out.toString(), err.toString());
    }

    Result exact() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void refusedFor(String cause) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).contains(cause);
    }

    JsonObject json() {
        return JsonParser.parseString(out).getAsJsonObject();
    }

    double number(String field) {
        return json().get(field).getAsDouble();
    }
}
