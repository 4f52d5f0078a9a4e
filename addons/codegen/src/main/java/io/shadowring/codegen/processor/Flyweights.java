package io.shadowring.codegen.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.EventResult;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a declaration's reader, and the writer that extends it. */
final class Flyweights {
    private static final String OWNERSHIP = " One thread owns it, and may reuse it.";

    private final Declaration declaration;
    private final Names names;
    private final TypeSpec.Builder reader;
    private final TypeSpec.Builder writer;

    Flyweights(Declaration declaration, Names names) {
        this.declaration = declaration;
        this.names = names;
        reader = declaration.startClass(declaration.reader(), "A flyweight that reads a {@code $L}." + OWNERSHIP);
        writer = declaration
                .startClass(declaration.writer(), "A flyweight that writes a {@code $L}." + OWNERSHIP)
                .addModifiers(FINAL)
                .superclass(declaration.reader());
    }

    List<TypeSpec> build() {
        switch (declaration.role()) {
            case ACTOR -> actor();
            case STRUCT -> struct();
            case EVENT -> event();
        }
        declaration.members().forEach(member -> new Accessors(declaration, names, member, reader, writer).add());
        return List.of(reader.build(), writer.build());
    }

    private void actor() {
        reader.addField(ActorReader.class, "from")
                .addField(long.class, "actor")
                .addMethod(constructor()
                        .addJavadoc("A reader of a replica or a world.\n")
                        .addParameter(ActorReader.class, "from")
                        .addStatement("this.from = from")
                        .build())
                .addMethod(wrapActor(declaration.reader())
                        .addJavadoc("Points it at an actor, which each access then checks.\n")
                        .build())
                .addMethod(method("actor", TypeName.LONG)
                        .addStatement("return actor")
                        .build());
        writer.addField(World.class, "to", PRIVATE, FINAL)
                .addMethod(constructor()
                        .addParameter(World.class, "world")
                        .addStatement("super(world)")
                        .addStatement("this.to = world")
                        .build())
                .addMethod(wrapActor(declaration.writer())
                        .addAnnotation(Override.class)
                        .build())
                .addMethod(method("spawn", declaration.writer())
                        .addJavadoc("Adds an actor with default values, and points at it.\n")
                        .addStatement("return wrap(to.spawn($T.LAYOUT))", declaration.layout())
                        .build())
                .addMethod(method("despawn", TypeName.VOID)
                        .addStatement("to.despawn(actor)")
                        .build());
    }

    private static MethodSpec.Builder wrapActor(ClassName self) {
        return method("wrap", self)
                .addParameter(long.class, "actor")
                .addStatement("this.actor = actor")
                .addStatement("return this");
    }

    private void struct() {
        reader.addField(ActorReader.class, "from")
                .addField(declaration.layout(), "handles")
                .addField(long.class, "actor")
                .addField(long.class, "item")
                .addMethod(constructor().build())
                .addMethod(wrapStruct(declaration.reader(), ActorReader.class, "from")
                        .addStatement("this.handles = handles")
                        .addStatement("this.actor = actor")
                        .addStatement("this.item = item")
                        .addStatement("return this")
                        .build());
        writer.addField(ActorWriter.class, "to", PRIVATE)
                .addMethod(constructor().build())
                .addMethod(wrapStruct(declaration.writer(), ActorWriter.class, "to")
                        .addStatement("super.wrap(to, handles, actor, item)")
                        .addStatement("return this")
                        .build());
    }

    private MethodSpec.Builder wrapStruct(ClassName self, Class<?> source, String name) {
        return method("wrap", self)
                .addJavadoc("Points it at a struct. The flyweight of whatever holds the struct calls this.\n")
                .addParameter(source, name)
                .addParameter(declaration.layout(), "handles")
                .addParameter(long.class, "actor")
                .addParameter(long.class, "item")
                .addStatement("this.$1L = $1L", name);
    }

    private void event() {
        reader.addField(FieldSpec.builder(long.class, "actor", STATIC, FINAL)
                        .initializer("$T.NO_ACTOR", ActorReader.class)
                        .build())
                .addField(Payload.class, "from")
                .addMethod(constructor().build())
                .addMethod(method("wrap", declaration.reader())
                        .addJavadoc("Points it at a payload, for the length of the callback that lent it.\n")
                        .addParameter(Payload.class, "event")
                        .addStatement("this.from = event")
                        .addStatement("return this")
                        .build())
                .addMethod(method("tryWrap", TypeName.BOOLEAN)
                        .addJavadoc("Points it at a payload, and returns whether that is of this type.\n")
                        .addParameter(Payload.class, "event")
                        .addStatement("this.from = event")
                        .addStatement("return event.type().payload() == $T.LAYOUT", declaration.layout())
                        .build());
        ParameterSpec about = ParameterSpec.builder(long.class, "about").build();
        if (declaration.event().direction() == Direction.TO_SERVER) {
            sender(Replica.class, "replica", "startEvent");
            send("send", "replica.sendEvent", about);
        } else {
            ParameterSpec connection =
                    ParameterSpec.builder(Connection.class, "connection").build();
            sender(World.class, "world", "events().start");
            send("send", "world.events().send", connection);
            send("send", "world.events().send", connection, about);
            send("sendToOwner", "world.events().sendToOwner", about);
            send("sendToViewers", "world.events().sendToViewers", about);
        }
    }

    private void sender(Class<?> host, String name, String start) {
        writer.addField(host, name, PRIVATE, FINAL)
                .addField(Payload.class, "to", PRIVATE)
                .addMethod(constructor()
                        .addParameter(host, name)
                        .addStatement("this.$1L = $1L", name)
                        .addStatement("start()")
                        .build())
                .addMethod(method("start", declaration.writer())
                        .addJavadoc("Resets the $L's one payload of this type to its defaults.\n", name)
                        .addStatement("to = $L.$L($T.EVENT)", name, start, declaration.layout())
                        .addStatement("from = to")
                        .addStatement("return this")
                        .build());
    }

    private void send(String name, String call, ParameterSpec... parameters) {
        String arguments = Arrays.stream(parameters).map(ParameterSpec::name).collect(Collectors.joining(", "));
        writer.addMethod(method(name, ClassName.get(EventResult.class))
                .addParameters(List.of(parameters))
                .addStatement("return $L($L, to)", call, arguments)
                .build());
    }

    private static MethodSpec.Builder constructor() {
        return MethodSpec.constructorBuilder().addModifiers(PUBLIC);
    }

    private static MethodSpec.Builder method(String name, TypeName result) {
        return MethodSpec.methodBuilder(name).addModifiers(PUBLIC).returns(result);
    }
}
