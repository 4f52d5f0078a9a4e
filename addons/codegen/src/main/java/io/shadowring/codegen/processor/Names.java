package io.shadowring.codegen.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.codegen.processor.Declaration.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The Java names for one declaration. A name that is taken gains underscores: a flyweight's own methods choose first,
 * then the properties, then the names made from theirs.
 */
final class Names {
    private static final List<String> OF_OBJECT =
            List.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    /** What a layout class names besides its handles. A field with one of these names would hide it. */
    private static final List<String> IN_LAYOUT =
            List.of("BUILDER", "LAYOUT", "EVENT", "TYPE", "Types", "Float", "Double", "HexFormat", "io", "java");

    private final NameAllocator handles = new NameAllocator();
    private final NameAllocator methods = new NameAllocator();
    private final Map<String, String> derived = new HashMap<>();

    Names(Declaration declaration) {
        List<String> own = switch (declaration.role()) {
            case ACTOR -> List.of("wrap", "actor", "spawn", "despawn");
            case STRUCT -> List.of("wrap");
            case EVENT -> List.of("wrap", "tryWrap", "start", "send", "sendToOwner", "sendToViewers");
        };
        Stream.concat(OF_OBJECT.stream(), own.stream()).forEach(methods::newName);
        Stream.concat(IN_LAYOUT.stream(), typesNamedBy(declaration)).distinct().forEach(handles::newName);
        for (Member member : declaration.members()) {
            methods.newName(member.name(), member.name());
            handles.newName(declaration.role() == Role.STRUCT ? member.name() : constant(member.name()), member.name());
        }
    }

    /** The field of the layout class that holds a member's handle. */
    String handle(Member member) {
        return handles.get(member.name());
    }

    String accessor(Member member) {
        return methods.get(member.name());
    }

    /** A further accessor of a member, such as {@code bagSize} or {@code addToBag}. */
    String derived(String prefix, Member member, String suffix) {
        String name = prefix.isEmpty() ? member.name() + suffix : prefix + capitalised(member.name()) + suffix;
        return derived.computeIfAbsent(member.name() + " " + name, key -> methods.newName(name));
    }

    static String capitalised(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static String constant(String name) {
        return name.replaceAll("([\\p{Ll}\\d])(\\p{Lu})", "$1_$2").toUpperCase(Locale.ROOT);
    }

    /** The first word of each enum and struct that the layout class names, whether or not it is imported. */
    private static Stream<String> typesNamedBy(Declaration declaration) {
        return declaration.members().stream()
                .flatMap(member -> member.type().parts())
                .map(type -> type instanceof Type.Scalar scalar ? scalar.value() : type.handle())
                .filter(ClassName.class::isInstance)
                .map(ClassName.class::cast)
                .flatMap(name -> Stream.of(
                        name.simpleNames().get(0), name.canonicalName().split("\\.", -1)[0]));
    }
}
