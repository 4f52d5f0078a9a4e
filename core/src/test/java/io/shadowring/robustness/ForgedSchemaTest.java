package io.shadowring.robustness;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.layout.Types;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ForgedSchemaTest {
    @Test
    void aStringWithALeastLengthIsRefused() {
        RepLayout.Builder builder = RepLayout.builder("sign");
        builder.add("text", Types.string(24));
        byte[] bytes = Schema.of(builder.build()).toBytes();
        String nameAndKind = "text\7";
        int min = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(nameAndKind) + nameAndKind.length();
        bytes[min] = 16;

        assertThatThrownBy(() -> Schema.fromBytes(bytes))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("property=text");
    }
}
