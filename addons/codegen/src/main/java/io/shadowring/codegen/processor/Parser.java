package io.shadowring.codegen.processor;

import com.palantir.javapoet.TypeName;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.MaxBytes;
import io.shadowring.codegen.MaxItems;
import io.shadowring.codegen.Struct;
import io.shadowring.codegen.VisibleTo;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.codegen.processor.Declaration.Role;
import io.shadowring.layout.Audience;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Turns interfaces into declarations, and reports each mistake once, on its line. It serves one round. */
final class Parser {
    private final Elements elements;
    private final javax.lang.model.util.Types mirrors;
    private final Errors errors;
    private final Map<TypeElement, Optional<Declaration>> parsed = new HashMap<>();
    private final Set<TypeElement> open = new HashSet<>();

    Parser(ProcessingEnvironment environment, Errors errors) {
        elements = environment.getElementUtils();
        mirrors = environment.getTypeUtils();
        this.errors = errors;
    }

    /** The declaration, unless it has mistakes. */
    Optional<Declaration> parse(TypeElement type) {
        Optional<Declaration> known = parsed.get(type);
        if (known != null) {
            return known;
        }
        open.add(type);
        Optional<Declaration> result;
        try {
            result = declaration(type);
        } catch (Mistake mistake) {
            errors.report(type, mistake);
            result = Optional.empty();
        } finally {
            open.remove(type);
        }
        parsed.put(type, result);
        return result;
    }

    private Optional<Declaration> declaration(TypeElement type) {
        Role role = roleOf(type);
        List<ExecutableElement> methods = methodsOf(type);
        List<Member> members = new ArrayList<>();
        Set<Name> names = new HashSet<>();
        for (ExecutableElement method : methods) {
            try {
                if (!names.add(method.getSimpleName()) && method.getParameters().isEmpty()) {
                    throw new Mistake("is declared twice in " + type.getSimpleName() + "; override it there");
                }
                members.add(member(type, role, method));
            } catch (Mistake mistake) {
                errors.report(method, mistake);
            }
        }
        if (role == Role.STRUCT && methods.isEmpty()) {
            throw new Mistake("a struct needs at least one property");
        }
        Declaration declaration = new Declaration(type, role, members);
        boolean sound = Checker.check(declaration, members.size() == methods.size(), errors);
        return sound ? Optional.of(declaration) : Optional.empty();
    }

    private static Role roleOf(TypeElement type) {
        List<Role> roles = Arrays.stream(Role.values())
                .filter(role -> type.getAnnotation(role.annotation) != null)
                .toList();
        if (roles.size() != 1) {
            throw new Mistake("takes only one of @Actor, @Struct and @Event");
        }
        if (type.getKind() != ElementKind.INTERFACE || !type.getTypeParameters().isEmpty()) {
            throw new Mistake("must be an interface with no type parameters");
        }
        return roles.get(0);
    }

    /** Inherited methods come first. One that is overridden gives way to the override. */
    private List<ExecutableElement> methodsOf(TypeElement type) {
        Set<ExecutableElement> all = new LinkedHashSet<>();
        gather(type, all);
        Map<Name, List<ExecutableElement>> byName =
                all.stream().collect(Collectors.groupingBy(ExecutableElement::getSimpleName));
        return all.stream()
                .filter(method -> byName.getOrDefault(method.getSimpleName(), List.of()).stream()
                        .noneMatch(
                                other -> elements.overrides(other, method, (TypeElement) other.getEnclosingElement())))
                .toList();
    }

    private void gather(TypeElement type, Set<ExecutableElement> methods) {
        for (TypeMirror parent : type.getInterfaces()) {
            if (parent.getKind() == TypeKind.ERROR) {
                throw new Unresolved();
            }
            gather((TypeElement) mirrors.asElement(parent), methods);
        }
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            boolean marked = Marks.ALL.stream().anyMatch(mark -> method.getAnnotation(mark) != null);
            if (marked || !method.getModifiers().contains(Modifier.STATIC)) {
                methods.add(method);
            }
        }
    }

    private Member member(TypeElement owner, Role role, ExecutableElement method) {
        if (!method.getModifiers().contains(Modifier.ABSTRACT)) {
            throw new Mistake("a property has no body; put logic in a plain static method that takes the reader");
        }
        if (!method.getParameters().isEmpty()
                || !method.getTypeParameters().isEmpty()
                || !method.getThrownTypes().isEmpty()) {
            throw new Mistake("a property has no parameters and throws nothing; its setter is generated");
        }
        Marks marks = new Marks(method);
        Optional<VisibleTo> audience = marks.take(VisibleTo.class);
        if (audience.isPresent() && role != Role.ACTOR) {
            throw new Mistake("@VisibleTo applies only to a top-level property of an @Actor");
        }
        ExecutableType inherited = (ExecutableType) mirrors.asMemberOf((DeclaredType) owner.asType(), method);
        Type type = type(inherited.getReturnType(), marks, owner);
        marks.requireAllTaken();
        return new Member(method, type, audience.map(VisibleTo::value).orElse(Audience.EVERYONE));
    }

    private Type type(TypeMirror mirror, Marks marks, TypeElement owner) {
        Values values = new Values(marks);
        return switch (mirror.getKind()) {
            case BOOLEAN -> values.bool();
            case BYTE -> values.integer(Byte.SIZE);
            case SHORT -> values.integer(Short.SIZE);
            case INT -> values.integer(Integer.SIZE);
            case LONG -> values.int64();
            case FLOAT -> values.float32();
            case DOUBLE -> values.float64();
            case ARRAY -> {
                TypeMirror element = ((ArrayType) mirror).getComponentType();
                if (element.getKind() == TypeKind.BYTE
                        && marks.take(MaxBytes.class).isPresent()) {
                    yield values.bytes(
                            marks.require(MaxBytes.class, "a byte string").value());
                }
                int length = marks.nextLength();
                yield new Type.Fixed(type(element, marks, owner), length);
            }
            case DECLARED -> declared((DeclaredType) mirror, marks, owner);
            case ERROR -> throw new Unresolved();
            default -> throw unsupported(mirror);
        };
    }

    private Type declared(DeclaredType mirror, Marks marks, TypeElement owner) {
        TypeElement type = (TypeElement) mirror.asElement();
        Values values = new Values(marks);
        return switch (type.getQualifiedName().toString()) {
            case "java.lang.String" -> values.text();
            case "java.util.List" -> items(mirror, false, marks, owner);
            case "io.shadowring.codegen.Keyed" -> items(mirror, true, marks, owner);
            case "io.shadowring.codegen.Vec2" -> values.vector("x", "y");
            case "io.shadowring.codegen.Vec3" -> values.vector("x", "y", "z");
            case "io.shadowring.codegen.Angle" -> values.angle();
            case "io.shadowring.codegen.Quaternion" -> values.quaternion();
            case "io.shadowring.codegen.Reference" -> values.reference();
            default -> {
                if (type.getKind() == ElementKind.ENUM) {
                    requireVisible(type, owner);
                    yield values.enumOf(type);
                }
                if (type.getAnnotation(Struct.class) == null) {
                    throw unsupported(mirror);
                }
                if (open.contains(type)) {
                    throw new Mistake("the struct " + type.getSimpleName() + " would contain itself");
                }
                requireVisible(type, owner);
                yield new Type.Nested(parse(type)
                        .orElseThrow(() -> new Mistake("the struct " + type.getSimpleName() + " has mistakes")));
            }
        };
    }

    private Type items(DeclaredType collection, boolean keyed, Marks marks, TypeElement owner) {
        if (collection.getTypeArguments().isEmpty()) {
            throw new Mistake("a collection needs the type of its items");
        }
        TypeMirror item = collection.getTypeArguments().get(0);
        if (item.getKind() == TypeKind.DECLARED && TypeName.get(item).isBoxedPrimitive()) {
            item = mirrors.unboxedType(item);
        }
        int max = marks.require(MaxItems.class, "a collection").value();
        return new Type.Items(type(item, marks, owner), max, keyed);
    }

    /** The generated classes stand beside the owner, not inside it. */
    private void requireVisible(TypeElement type, TypeElement owner) {
        boolean neighbour = elements.getPackageOf(type).equals(elements.getPackageOf(owner));
        for (Element scope = type; scope instanceof TypeElement; scope = scope.getEnclosingElement()) {
            Set<Modifier> modifiers = scope.getModifiers();
            if (modifiers.contains(Modifier.PRIVATE) || !(neighbour || modifiers.contains(Modifier.PUBLIC))) {
                throw new Mistake(scope.getSimpleName() + " is not visible to the generated classes");
            }
        }
    }

    private Mistake unsupported(TypeMirror mirror) {
        Element type = mirrors.asElement(mirror);
        boolean actor = type != null && type.getAnnotation(Actor.class) != null;
        return new Mistake(mirror + " cannot be a property; "
                + (actor
                        ? "point at another actor with a Reference"
                        : "use a primitive other than char, String, an enum, Vec2, Vec3, Angle, Quaternion, Reference,"
                                + " a @Struct, or an array, List or Keyed of these"));
    }
}
