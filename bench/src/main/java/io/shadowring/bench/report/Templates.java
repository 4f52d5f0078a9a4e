package io.shadowring.bench.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.Map;

/** Fills the Mustache templates that lie beside this class. */
public final class Templates {
    private Templates() {}

    public static String fill(String template, Map<String, ?> values) {
        StringWriter text = new StringWriter();
        new DefaultMustacheFactory("io/shadowring/bench/report")
                .compile(template)
                .execute(text, values);
        return text.toString();
    }
}
