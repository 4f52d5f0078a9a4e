package io.shadowring.codegen.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.processor.Declaration.Role;
import java.io.IOException;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Writes the layout, flyweights and listener of each annotated interface. javac finds it as a service. */
public final class ShadowringProcessor extends AbstractProcessor {
    private static final String GENERATED = "javax.annotation.processing.Generated";

    /** Interfaces not yet written, by name, since an element is valid for one round. */
    private final Set<String> waiting = new LinkedHashSet<>();

    /** For javac. */
    public ShadowringProcessor() {}

    /** It claims the mark that it puts on its own output, which {@code -Xlint:processing} would report otherwise. */
    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(Actor.class.getPackageName() + ".*", GENERATED);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, they would fail a build with -Xlint:all -Werror.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Errors errors = new Errors(processingEnv.getMessager());
        for (Role role : Role.values()) {
            ElementFilter.typesIn(round.getElementsAnnotatedWith(role.annotation))
                    .forEach(type -> waiting.add(type.getQualifiedName().toString()));
        }
        for (Element method : round.getElementsAnnotatedWithAny(Set.copyOf(Marks.ALL))) {
            if (Objects.requireNonNull(method.getEnclosingElement()).getKind() != ElementKind.INTERFACE) {
                errors.report(method, new Mistake("only a method of an interface can declare a property"));
            }
        }
        Parser parser = new Parser(processingEnv, errors);
        waiting.removeIf(name -> generate(processingEnv.getElementUtils().getTypeElement(name), parser, errors));
        return true;
    }

    /** Returns false to try again in the next round. What is missing after the last, javac itself reports. */
    private boolean generate(TypeElement type, Parser parser, Errors errors) {
        try {
            parser.parse(type).ifPresent(declaration -> write(declaration, errors));
            return true;
        } catch (Unresolved
                | AnnotationTypeMismatchException
                | IncompleteAnnotationException
                | EnumConstantNotPresentException e) {
            return false;
        }
    }

    private void write(Declaration declaration, Errors errors) {
        Names names = new Names(declaration);
        List<TypeSpec> classes = new ArrayList<>(new Flyweights(declaration, names).build());
        classes.add(new LayoutClass(declaration, names).build());
        if (declaration.role() == Role.ACTOR) {
            classes.add(new ListenerClass(declaration, names).build());
        }
        for (TypeSpec generated : classes) {
            try {
                JavaFile.builder(declaration.layout().packageName(), marked(generated, declaration.element()))
                        .indent("    ")
                        .build()
                        .writeTo(processingEnv.getFiler());
            } catch (IOException e) {
                errors.report(
                        declaration.element(), new Mistake("cannot write " + generated.name() + ": " + e.getMessage()));
            }
        }
    }

    /** The mark is in {@code java.compiler}, which a user's module need not read. */
    private TypeSpec marked(TypeSpec generated, TypeElement source) {
        Elements elements = processingEnv.getElementUtils();
        if (elements.getTypeElement(elements.getModuleOf(source), GENERATED) == null) {
            return generated;
        }
        return generated.toBuilder()
                .addAnnotation(AnnotationSpec.builder(ClassName.bestGuess(GENERATED))
                        .addMember("value", "$S", getClass().getName())
                        .build())
                .build();
    }
}
