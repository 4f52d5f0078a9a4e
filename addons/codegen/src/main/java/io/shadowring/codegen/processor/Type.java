package io.shadowring.codegen.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.shadowring.layout.ArrayProperty;
import io.shadowring.layout.BytesProperty;
import io.shadowring.layout.KeyedProperty;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.QuaternionProperty;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec2Property;
import io.shadowring.layout.Vec3Property;
import java.util.List;
import java.util.stream.Stream;

/** The type of a property, as a call to {@link Types} that can be written as source or made at once. */
sealed interface Type {
    /** The source of the call. */
    CodeBlock code();

    /** Its result, for the engine to check. */
    PropertyType<?> probe();

    /** The class of the handle that declaring it returns. */
    TypeName handle();

    /** This type, and those inside it short of a struct's members. */
    default Stream<Type> parts() {
        return Stream.of(this);
    }

    /** One value that a getter returns: a number, a boolean, an enum constant, an angle or a reference. */
    record Scalar(CodeBlock code, PropertyType<?> probe, TypeName handle, TypeName value) implements Type {}

    record Text(CodeBlock code, PropertyType<?> probe) implements Type {
        @Override
        public TypeName handle() {
            return ClassName.get(StringProperty.class);
        }
    }

    record Bytes(CodeBlock code, PropertyType<?> probe) implements Type {
        @Override
        public TypeName handle() {
            return ClassName.get(BytesProperty.class);
        }
    }

    record Vector(CodeBlock code, PropertyType<?> probe, List<String> axes) implements Type {
        @Override
        public TypeName handle() {
            return ClassName.get(axes.size() == 2 ? Vec2Property.class : Vec3Property.class);
        }
    }

    record Rotation(int bits) implements Type {
        @Override
        public CodeBlock code() {
            return CodeBlock.of("$T.quaternion($L)", Types.class, bits);
        }

        @Override
        public PropertyType<?> probe() {
            return Types.quaternion(bits);
        }

        @Override
        public TypeName handle() {
            return ClassName.get(QuaternionProperty.class);
        }
    }

    /** A struct. */
    record Nested(Declaration struct) implements Type {
        @Override
        public CodeBlock code() {
            return CodeBlock.of("$T.TYPE", struct.layout());
        }

        @Override
        public PropertyType<?> probe() {
            return Types.struct(fields -> {
                struct.members()
                        .forEach(member ->
                                fields.add(member.name(), member.type().probe()));
                return struct;
            });
        }

        @Override
        public TypeName handle() {
            return struct.layout();
        }
    }

    record Fixed(Type element, int length) implements Type {
        @Override
        public CodeBlock code() {
            return CodeBlock.of("$T.fixedArray($L, $L)", Types.class, element.code(), length);
        }

        @Override
        public PropertyType<?> probe() {
            return Types.fixedArray(element.probe(), length);
        }

        @Override
        public TypeName handle() {
            return ParameterizedTypeName.get(ClassName.get(List.class), element.handle());
        }

        @Override
        public Stream<Type> parts() {
            return Stream.concat(Stream.of(this), element.parts());
        }
    }

    /** A dynamic array or a keyed collection. */
    record Items(Type item, int max, boolean keyed) implements Type {
        @Override
        public CodeBlock code() {
            return CodeBlock.of("$T.$L($L, $L)", Types.class, keyed ? "keyed" : "array", item.code(), max);
        }

        @Override
        public PropertyType<?> probe() {
            return keyed ? Types.keyed(item.probe(), max) : Types.array(item.probe(), max);
        }

        @Override
        public TypeName handle() {
            return ParameterizedTypeName.get(
                    ClassName.get(keyed ? KeyedProperty.class : ArrayProperty.class), item.handle());
        }

        @Override
        public Stream<Type> parts() {
            return Stream.concat(Stream.of(this), item.parts());
        }

        /** The parameter that names an item. */
        ParameterSpec key() {
            return keyed
                    ? ParameterSpec.builder(long.class, "id").build()
                    : ParameterSpec.builder(int.class, "index").build();
        }

        /** An item as the engine names it, in the type of {@link #key()}. */
        CodeBlock toKey(CodeBlock item) {
            return keyed ? item : CodeBlock.of("(int) $L", item);
        }
    }
}
