package io.shadowring.codegen.processor;

import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.ReferenceProperty;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import java.util.ArrayList;
import java.util.List;

/** Writes the listener that turns a replica's callbacks into typed ones, for one type of actor. */
final class ListenerClass {
    private final Declaration declaration;
    private final Names names;
    private final TypeSpec.Builder type;
    private final NameAllocator hookNames = new NameAllocator();
    private final List<MethodSpec> hooks = new ArrayList<>();
    private final CodeBlock.Builder changed = CodeBlock.builder();
    private final CodeBlock.Builder presence = CodeBlock.builder();
    private final CodeBlock.Builder itemAdded = CodeBlock.builder();
    private final CodeBlock.Builder itemChanged = CodeBlock.builder();
    private final CodeBlock.Builder itemRemoved = CodeBlock.builder();

    ListenerClass(Declaration declaration, Names names) {
        this.declaration = declaration;
        this.names = names;
        type = declaration.startClass(
                declaration.listener(),
                "Typed callbacks for each {@code $L} on a replica. Override the protected methods that you need.\n"
                        + "The readers passed to them are reused, and previous values last only for the call.");
    }

    TypeSpec build() {
        hooks.add(hook("onSpawn", "It has come into view. No property's callback fires for its first values.")
                .build());
        hooks.add(hook("onChange", "Some of its values are different. This follows the callbacks of its properties.")
                .addParameter(declaration.reader(), "previous")
                .build());
        hooks.add(hook("onDespawn", "It is gone. The reader has its last values.")
                .addParameter(DespawnCause.class, "cause")
                .build());
        for (int index = 0; index < declaration.members().size(); index++) {
            property(index, declaration.members().get(index));
        }
        type.addModifiers(ABSTRACT)
                .addSuperinterface(ReplicaListener.class)
                .addField(declaration.reader(), "now", PRIVATE, FINAL)
                .addField(declaration.reader(), "before", PRIVATE, FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PROTECTED)
                        .addParameter(Replica.class, "replica")
                        .addStatement("now = new $T(replica)", declaration.reader())
                        .addStatement("before = new $T(replica)", declaration.reader())
                        .build())
                .addMethods(hooks);
        actorCallbacks();
        itemCallback("onItemAdded", itemAdded);
        itemCallback("onItemChanged", itemChanged);
        itemCallback("onItemRemoved", itemRemoved);
        referenceCallback();
        return type.addMethod(MethodSpec.methodBuilder("previous")
                        .addModifiers(PRIVATE)
                        .returns(declaration.reader())
                        .addParameter(long.class, "actor")
                        .addParameter(Changes.class, "changes")
                        .addStatement("before.from = changes.previous()")
                        .addStatement("return before.wrap(actor)")
                        .build())
                .build();
    }

    private void property(int index, Member member) {
        String stem = "on" + Names.capitalised(member.name());
        String read = "." + names.accessor(member);
        if (!(member.type() instanceof Type.Items)) {
            MethodSpec.Builder hook = hook(stem + "Changed", "The property is different.");
            CodeBlock previous = previous(hook, member.type(), read + "()");
            changed.addStatement("case $L -> $L(now.wrap(actor), $L)", index, add(hook), previous);
        }
        collections(member.type(), stem, CodeBlock.of("$T.$L", declaration.layout(), names.handle(member)), read);
        if (holdsReference(member.type())) {
            MethodSpec.Builder hook =
                    hook(stem + "Presence", "An actor that it refers to has come into view, or is gone.");
            CodeBlock key = CodeBlock.of("");
            if (member.type() instanceof Type.Items items) {
                hook.addParameter(items.key());
                key = CodeBlock.of("$L, ", items.toKey(CodeBlock.of("item")));
            }
            hook.addParameter(long.class, "target").addParameter(boolean.class, "present");
            presence.addStatement("case $L -> $L(now.wrap(actor), $Ltarget, present)", index, add(hook), key);
        }
    }

    /** Adds the callbacks of a collection, or of those in a struct. {@code read} is the way to its accessor. */
    private void collections(Type property, String stem, CodeBlock handle, String read) {
        if (property instanceof Type.Nested nested) {
            Names inner = new Names(nested.struct());
            for (Member member : nested.struct().members()) {
                collections(
                        member.type(),
                        stem + Names.capitalised(member.name()),
                        CodeBlock.of("$L.$L", handle, inner.handle(member)),
                        read + "()." + inner.accessor(member));
            }
        } else if (property instanceof Type.Items items) {
            CodeBlock key = items.toKey(CodeBlock.of("item"));
            MethodSpec.Builder added =
                    hook(stem + "Added", "The collection has a new item.").addParameter(items.key());
            route(itemAdded, handle, added, key);
            for (boolean removal : List.of(false, true)) {
                MethodSpec.Builder hook = removal
                        ? hook(stem + "Removed", "An item is gone.")
                        : hook(stem + "Changed", "An item is different.");
                CodeBlock previous = previous(hook.addParameter(items.key()), items.item(), read + "(" + key + ")");
                route(removal ? itemRemoved : itemChanged, handle, hook, CodeBlock.of("$L, $L", key, previous));
            }
        }
    }

    private void route(CodeBlock.Builder body, CodeBlock handle, MethodSpec.Builder hook, CodeBlock arguments) {
        body.beginControlFlow("if (collection == $L.cmd())", handle)
                .addStatement("$L(now.wrap(actor), $L)", add(hook), arguments)
                .endControlFlow();
    }

    /** Ends a hook's parameters with the old value, or its struct, or else the whole actor; and returns the argument. */
    private CodeBlock previous(MethodSpec.Builder hook, Type property, String read) {
        boolean direct = property instanceof Type.Scalar || property instanceof Type.Nested;
        TypeName parameter = property instanceof Type.Scalar scalar
                ? scalar.value()
                : property instanceof Type.Nested nested ? nested.struct().reader() : declaration.reader();
        hook.addParameter(parameter, "previous");
        return CodeBlock.of("previous(actor, changes)$L", direct ? read : "");
    }

    private void actorCallbacks() {
        CodeBlock.Builder change = CodeBlock.builder();
        if (!changed.isEmpty()) {
            change.addStatement("int property = -1")
                    .beginControlFlow(
                            "for ($T leaf = changes.next(null); leaf != null; leaf = changes.next(leaf))", Cmd.class)
                    .beginControlFlow("if (leaf.parent() != property)")
                    .addStatement("property = leaf.parent()")
                    .add(dispatch("property", changed))
                    .endControlFlow()
                    .endControlFlow();
        }
        change.addStatement("onChange(now.wrap(actor), previous(actor, changes))");
        ofThisLayout(callback("onSpawn"), CodeBlock.of("onSpawn(now.wrap(actor));\n"));
        ofThisLayout(callback("onChange"), change.build());
        ofThisLayout(
                callback("onDespawn").addParameter(DespawnCause.class, "cause"),
                CodeBlock.of("onDespawn(previous(actor, changes), cause);\n"));
    }

    private void ofThisLayout(MethodSpec.Builder callback, CodeBlock body) {
        type.addMethod(callback.addParameter(Changes.class, "changes")
                .beginControlFlow("if (changes.layout() == $T.LAYOUT)", declaration.layout())
                .addCode(body)
                .endControlFlow()
                .build());
    }

    private void itemCallback(String name, CodeBlock.Builder body) {
        if (!body.isEmpty()) {
            type.addMethod(callback(name)
                    .addParameter(Cmd.class, "collection")
                    .addParameter(long.class, "item")
                    .addParameter(Changes.class, "changes")
                    .addCode(body.build())
                    .build());
        }
    }

    private void referenceCallback() {
        if (!presence.isEmpty()) {
            type.addMethod(callback("onReference")
                    .addParameter(Cmd.class, "reference")
                    .addParameter(long.class, "item")
                    .addParameter(long.class, "target")
                    .addParameter(boolean.class, "present")
                    .beginControlFlow("if (reference.layoutId() == $T.LAYOUT.id())", declaration.layout())
                    .addCode(dispatch("reference.parent()", presence))
                    .endControlFlow()
                    .build());
        }
    }

    private static CodeBlock dispatch(String property, CodeBlock.Builder cases) {
        return CodeBlock.builder()
                .beginControlFlow("switch ($L)", property)
                .add(cases.build())
                .add("default -> {}\n")
                .endControlFlow()
                .build();
    }

    private static boolean holdsReference(Type property) {
        return property.parts()
                .anyMatch(part -> part instanceof Type.Nested nested
                        ? nested.struct().members().stream().map(Member::type).anyMatch(ListenerClass::holdsReference)
                        : part.handle().equals(ClassName.get(ReferenceProperty.class)));
    }

    private static MethodSpec.Builder callback(String name) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .addParameter(long.class, "actor");
    }

    private MethodSpec.Builder hook(String name, String summary) {
        return MethodSpec.methodBuilder(hookNames.newName(name))
                .addJavadoc("$L\n", summary)
                .addModifiers(PROTECTED)
                .addParameter(declaration.reader(), "actor");
    }

    /** Finishes a hook, and returns its name. */
    private String add(MethodSpec.Builder hook) {
        MethodSpec method = hook.build();
        hooks.add(method);
        return method.name();
    }
}
