package io.shadowring.codegen.processor;

import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** Reports compile errors. A method that several interfaces inherit is not blamed twice for the same thing. */
final class Errors {
    private final Messager messager;
    private final Set<String> reported = new HashSet<>();

    Errors(Messager messager) {
        this.messager = messager;
    }

    void report(Element at, Mistake mistake) {
        report(at, at.getSimpleName() + ": " + mistake.getMessage());
    }

    void report(Element at, String message) {
        if (reported.add(at.getEnclosingElement() + " " + at + " " + message)) {
            messager.printMessage(Diagnostic.Kind.ERROR, message, at);
        }
    }

    /** Reports on the line of an annotation, not of what it annotates. */
    void report(Element at, Class<? extends Annotation> annotation, String message) {
        AnnotationMirror mirror = at.getAnnotationMirrors().stream()
                .filter(candidate -> candidate.getAnnotationType().toString().equals(annotation.getName()))
                .findFirst()
                .orElseThrow();
        messager.printMessage(Diagnostic.Kind.ERROR, message, at, mirror);
    }
}
