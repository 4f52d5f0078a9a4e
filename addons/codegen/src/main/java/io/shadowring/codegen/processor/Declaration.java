package io.shadowring.codegen.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.Event;
import io.shadowring.codegen.Struct;
import io.shadowring.layout.Audience;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** One annotated interface, parsed. */
record Declaration(TypeElement element, Role role, List<Member> members) {
    /** What an interface describes. */
    enum Role {
        ACTOR(Actor.class),
        STRUCT(Struct.class),
        EVENT(Event.class);

        final Class<? extends Annotation> annotation;

        Role(Class<? extends Annotation> annotation) {
            this.annotation = annotation;
        }
    }

    /** One property, and the method that declares it. */
    record Member(ExecutableElement method, Type type, Audience audience) {
        String name() {
            return method.getSimpleName().toString();
        }
    }

    /** The name that both sides must agree on. */
    String layoutName() {
        String given = switch (role) {
            case ACTOR -> actor().name();
            case EVENT -> event().name();
            case STRUCT -> "";
        };
        return given.isEmpty() ? element.getSimpleName().toString() : given;
    }

    Actor actor() {
        return Objects.requireNonNull(element.getAnnotation(Actor.class));
    }

    Event event() {
        return Objects.requireNonNull(element.getAnnotation(Event.class));
    }

    ClassName layout() {
        return generated("Layout");
    }

    ClassName reader() {
        return generated("Reader");
    }

    ClassName writer() {
        return generated("Writer");
    }

    ClassName listener() {
        return generated("Listener");
    }

    /** Starts one of its generated classes, which are public if the interface is. */
    TypeSpec.Builder startClass(ClassName name, String summary) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addJavadoc(summary + "\n", element.getSimpleName())
                .addOriginatingElement(element);
        return element.getModifiers().contains(Modifier.PUBLIC) ? type.addModifiers(Modifier.PUBLIC) : type;
    }

    private ClassName generated(String suffix) {
        return ClassName.get(ClassName.get(element).packageName(), element.getSimpleName() + suffix);
    }
}
