package io.shadowring.codegen.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.Event;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.codegen.processor.Declaration.Role;
import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Fields;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import java.util.List;

/** Writes the class that declares a layout with the builder, and holds its handles. */
final class LayoutClass {
    private final Declaration declaration;
    private final Names names;

    LayoutClass(Declaration declaration, Names names) {
        this.declaration = declaration;
        this.names = names;
    }

    TypeSpec build() {
        TypeSpec.Builder type = declaration
                .startClass(declaration.layout(), "The layout of {@code $L}, and the handles of its properties.")
                .addModifiers(FINAL);
        return (declaration.role() == Role.STRUCT ? struct(type) : layout(type)).build();
    }

    /** A struct has other handles in each place that it is used, so they belong to an instance. */
    private TypeSpec.Builder struct(TypeSpec.Builder type) {
        ClassName self = declaration.layout();
        type.addField(constant(
                ParameterizedTypeName.get(ClassName.get(PropertyType.class), self),
                "TYPE",
                CodeBlock.of("$T.struct($T::new)", Types.class, self)));
        MethodSpec.Builder constructor =
                MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameter(Fields.class, "fields");
        for (Member member : declaration.members()) {
            type.addField(member.type().handle(), names.handle(member), PUBLIC, FINAL);
            constructor.addStatement(
                    "this.$L = fields.add($S, $L)",
                    names.handle(member),
                    member.name(),
                    member.type().code());
        }
        return type.addMethod(constructor.build());
    }

    private TypeSpec.Builder layout(TypeSpec.Builder type) {
        type.addField(FieldSpec.builder(RepLayout.Builder.class, "BUILDER", PRIVATE, STATIC, FINAL)
                .initializer("$T.builder($S)", RepLayout.class, declaration.layoutName())
                .build());
        for (Member member : declaration.members()) {
            CodeBlock audience = member.audience() == Audience.EVERYONE
                    ? CodeBlock.of("")
                    : CodeBlock.of(", $L", of(member.audience()));
            CodeBlock add = CodeBlock.of(
                    "BUILDER.add($S, $L$L)", member.name(), member.type().code(), audience);
            type.addField(constant(member.type().handle(), names.handle(member), add));
        }
        CodeBlock settings = declaration.role() == Role.ACTOR ? settings() : CodeBlock.of("");
        type.addField(constant(ClassName.get(RepLayout.class), "LAYOUT", CodeBlock.of("BUILDER$L.build()", settings)));
        if (declaration.role() == Role.EVENT) {
            Event event = declaration.event();
            type.addField(constant(
                    ClassName.get(EventType.class),
                    "EVENT",
                    CodeBlock.of(
                            "new $T(LAYOUT, $L, $L)", EventType.class, of(event.direction()), of(event.delivery()))));
        }
        return type.addMethod(
                MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    }

    private CodeBlock settings() {
        Actor actor = declaration.actor();
        CodeBlock.Builder calls = CodeBlock.builder().add(".relevance($L)", of(actor.relevance()));
        List<CodeBlock> position = Position.of(declaration);
        if (!position.isEmpty()) {
            calls.add(".position($L)", CodeBlock.join(position, ", "));
        }
        return calls.add(".priority($L).sendInterval($L)", Values.literal(actor.priority()), actor.sendInterval())
                .build();
    }

    private static FieldSpec constant(TypeName type, String name, CodeBlock value) {
        return FieldSpec.builder(type, name, PUBLIC, STATIC, FINAL)
                .initializer(value)
                .build();
    }

    private static CodeBlock of(Enum<?> constant) {
        return CodeBlock.of("$T.$L", constant.getDeclaringClass(), constant.name());
    }
}
