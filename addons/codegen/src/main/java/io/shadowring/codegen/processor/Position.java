package io.shadowring.codegen.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.layout.DoubleProperty;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.LongProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the handles that {@link Actor#position()} names. */
final class Position {
    private static final Set<TypeName> NUMBERS = Stream.of(
                    IntProperty.class, LongProperty.class, FloatProperty.class, DoubleProperty.class)
            .map(ClassName::get)
            .collect(Collectors.toUnmodifiableSet());

    private Position() {}

    /** The two handles as the actor's layout class names them, or none. */
    static List<CodeBlock> of(Declaration actor) {
        List<String> paths = List.of(actor.actor().position());
        if (paths.size() > 2) {
            throw notAPosition(String.join(", ", paths));
        }
        if (paths.size() == 1) {
            String vector = paths.get(0);
            return List.of(axis(actor, vector + ".x", vector, true), axis(actor, vector + ".y", vector, true));
        }
        return paths.stream().map(path -> axis(actor, path, path, false)).toList();
    }

    private static CodeBlock axis(Declaration actor, String path, String given, boolean mustBeVec2) {
        List<String> steps = new ArrayList<>();
        Type type = new Type.Nested(actor);
        boolean number = false;
        for (String name : path.split("\\.", -1)) {
            if (type instanceof Type.Nested nested) {
                Member member = nested.struct().members().stream()
                        .filter(candidate -> candidate.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> notAPosition(given));
                if (!member.audience().includes(false, false)
                        || !member.audience().includes(true, true)) {
                    throw new Mistake("a position decides what is sent, so everyone must be in its audience");
                }
                steps.add(new Names(nested.struct()).handle(member));
                type = member.type();
                number = !mustBeVec2 && NUMBERS.contains(type.handle());
            } else if (!number
                    && type instanceof Type.Vector vector
                    && vector.axes().contains(name)
                    && !(mustBeVec2 && vector.axes().size() > 2)) {
                steps.add(name + "()");
                number = true;
            } else {
                throw notAPosition(given);
            }
        }
        if (!number) {
            throw notAPosition(given);
        }
        return CodeBlock.of("$L", String.join(".", steps));
    }

    private static Mistake notAPosition(String given) {
        return new Mistake(
                "the position must name one Vec2, or two numbers as in {\"at.x\", \"at.z\"}: position=" + given);
    }
}
