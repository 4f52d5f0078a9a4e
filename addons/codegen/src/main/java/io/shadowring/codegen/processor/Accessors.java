package io.shadowring.codegen.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.codegen.processor.Declaration.Role;
import io.shadowring.layout.ActorReader;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Writes the accessors of one property: getters on the reader, and setters on the writer. Each is one call. */
final class Accessors {
    private static final List<String> XYZW = List.of("x", "y", "z", "w");

    private final Declaration declaration;
    private final Names names;
    private final Member member;
    private final TypeSpec.Builder reader;
    private final TypeSpec.Builder writer;

    Accessors(Declaration declaration, Names names, Member member, TypeSpec.Builder reader, TypeSpec.Builder writer) {
        this.declaration = declaration;
        this.names = names;
        this.member = member;
        this.reader = reader;
        this.writer = writer;
    }

    void add() {
        String handle = names.handle(member);
        add(
                member.type(),
                declaration.role() == Role.STRUCT
                        ? new Place(CodeBlock.of("handles.$L", handle), List.of(), "item")
                        : new Place(CodeBlock.of("$T.$L", declaration.layout(), handle), List.of(), null));
    }

    private void add(Type type, Place at) {
        if (type instanceof Type.Scalar scalar) {
            get(at.method(name(), scalar.value()), at, "get(from, $L)");
            set(setter(at, name()).addParameter(scalar.value(), "value"), at, "set(to, $L, value)", at.row());
        } else if (type instanceof Type.Text) {
            text(at);
        } else if (type instanceof Type.Bytes) {
            bytes(at);
        } else if (type instanceof Type.Vector vector) {
            for (String axis : vector.axes()) {
                get(at.method(name("", Names.capitalised(axis)), TypeName.FLOAT), at, axis + "().get(from, $L)");
            }
            setComponents(at, vector.axes());
        } else if (type instanceof Type.Rotation) {
            TypeName floats = ArrayTypeName.of(float.class);
            get(at.method(name(), floats).addParameter(floats, "xyzw"), at, "get(from, $L, xyzw)");
            setComponents(at, XYZW);
        } else if (type instanceof Type.Nested nested) {
            reader.addMethod(
                    struct(reader, nested.struct().reader(), at, "from").build());
            writer.addMethod(struct(writer, nested.struct().writer(), at, "to")
                    .addAnnotation(Override.class)
                    .build());
        } else if (type instanceof Type.Fixed fixed) {
            reader.addMethod(at.method(name("", "Length"), TypeName.INT)
                    .addStatement("return $L.size()", at.handle())
                    .build());
            add(fixed.element(), at.element());
        } else if (type instanceof Type.Items items) {
            collection(items, at);
            add(items.item(), at.itemOf(items));
        }
    }

    private void text(Place at) {
        TypeName builder = ClassName.get(StringBuilder.class);
        String append = name("append", "");
        get(
                at.method(name(), ClassName.get(String.class))
                        .addJavadoc("Allocates its result; {@code $L} does not.\n", append),
                at,
                "get(from, $L)");
        get(at.method(append, builder).addParameter(builder, "out"), at, "appendTo(from, $L, out)");
        set(setter(at, name()).addParameter(CharSequence.class, "value"), at, "set(to, $L, value)", at.row());
    }

    private void bytes(Place at) {
        get(at.method(name("", "ByteCount"), TypeName.INT), at, "length(from, $L)");
        get(
                at.method(name(), TypeName.INT)
                        .addJavadoc("Copies the bytes to a buffer, and returns their number.\n")
                        .addParameter(MutableDirectBuffer.class, "buffer")
                        .addParameter(int.class, "offset"),
                at,
                "get(from, $L, buffer, offset)");
        set(
                setter(at, name())
                        .addParameter(DirectBuffer.class, "buffer")
                        .addParameter(int.class, "offset")
                        .addParameter(int.class, "length"),
                at,
                "set(to, $L, buffer, offset, length)",
                at.row());
    }

    private void setComponents(Place at, List<String> components) {
        MethodSpec.Builder method = setter(at, name());
        components.forEach(component -> method.addParameter(float.class, component));
        set(
                method,
                at,
                "$L(to, $L, $L)",
                at.item() == null ? "set" : "setItem",
                at.row(),
                String.join(", ", components));
    }

    private MethodSpec.Builder struct(TypeSpec.Builder owner, ClassName flyweight, Place at, String source) {
        String field = name() + "Struct";
        owner.addField(FieldSpec.builder(flyweight, field, PRIVATE, FINAL)
                .initializer("new $T()", flyweight)
                .build());
        CodeBlock item =
                at.item() == null ? CodeBlock.of("$T.NO_ITEM", ActorReader.class) : CodeBlock.of("$L", at.item());
        return at.method(name(), flyweight)
                .addJavadoc("Every call points the same flyweight, and returns it.\n")
                .addStatement("return $L.wrap($L, $L, actor, $L)", field, source, at.handle(), item);
    }

    private void collection(Type.Items items, Place at) {
        // A collection is never inside an item, even where its struct has one to offer.
        Place own = new Place(at.handle(), at.keys(), null);
        ParameterSpec key = items.key();
        String named = at.itemOf(items).keys().get(at.keys().size()).name();
        get(at.method(name("", "Size"), TypeName.INT), own, "size(from, $L)");
        if (items.keyed()) {
            get(
                    at.method(name("", "Contains"), TypeName.BOOLEAN).addParameter(key.type(), named),
                    own,
                    "contains(from, $L, " + named + ")");
            get(
                    at.method(name("firstIn", ""), TypeName.LONG).addJavadoc("The lowest id, or {@code NO_ITEM}.\n"),
                    own,
                    "first(from, $L)");
            get(
                    at.method(name("nextIn", ""), TypeName.LONG)
                            .addJavadoc("The next id, or {@code NO_ITEM}.\n")
                            .addParameter(key.type(), named),
                    own,
                    "next(from, $L, " + named + ")");
        } else {
            set(setter(at, name("resize", "")).addParameter(int.class, "size"), at, "resize(to, actor, size)");
        }
        writer.addMethod(at.method(name("addTo", ""), key.type())
                .addJavadoc("Adds an item with default values, and returns its $N.\n", key)
                .addStatement("return $L", items.toKey(CodeBlock.of("$L.add(to, actor)", at.handle())))
                .build());
        set(setter(at, name("removeFrom", "")).addParameter(key.type(), named), at, "remove(to, actor, $L)", named);
        set(setter(at, name("clear", "")), at, "clear(to, actor)");
    }

    private MethodSpec.Builder setter(Place at, String name) {
        return at.method(name, declaration.writer());
    }

    /** Finishes a getter with a call on the handle, whose {@code $L} stands for the row. */
    private void get(MethodSpec.Builder method, Place at, String call) {
        reader.addMethod(
                method.addStatement("return $L." + call, at.handle(), at.row()).build());
    }

    private void set(MethodSpec.Builder method, Place at, String call, Object... arguments) {
        writer.addMethod(method.addStatement("$L.$L", at.handle(), CodeBlock.of(call, arguments))
                .addStatement("return this")
                .build());
    }

    private String name() {
        return names.accessor(member);
    }

    private String name(String prefix, String suffix) {
        return names.derived(prefix, member, suffix);
    }
}
