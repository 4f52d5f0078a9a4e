package io.shadowring.codegen.processor;

import io.shadowring.codegen.Actor;
import io.shadowring.codegen.processor.Declaration.Member;
import io.shadowring.codegen.processor.Declaration.Role;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.SchemaException;
import java.util.List;

/** Runs the engine's builder on a declaration, so that whatever compiles also builds at run time. */
final class Checker {
    private Checker() {}

    /**
     * Reports every mistake, and returns whether there was none.
     *
     * @param whole whether every method became a member; if not, only those members are checked
     */
    static boolean check(Declaration declaration, boolean whole, Errors errors) {
        boolean sound = whole;
        // Each property is built alone first, which is what ties a problem to its line.
        for (Member member : declaration.members()) {
            for (String problem : problems(declaration, List.of(member), false)) {
                errors.report(member.method(), problem);
                sound = false;
            }
        }
        if (!sound) {
            return false;
        }
        List<String> problems = problems(declaration, declaration.members(), true);
        problems.forEach(problem -> errors.report(declaration.element(), declaration.role().annotation, problem));
        return problems.isEmpty();
    }

    private static List<String> problems(Declaration declaration, List<Member> members, boolean withSettings) {
        try {
            RepLayout.Builder builder = RepLayout.builder(
                    withSettings
                            ? declaration.layoutName()
                            : declaration.element().getSimpleName().toString());
            members.forEach(member -> builder.add(member.name(), member.type().probe(), member.audience()));
            if (withSettings && declaration.role() == Role.ACTOR) {
                Actor actor = declaration.actor();
                builder.priority(actor.priority()).sendInterval(actor.sendInterval());
                requirePosition(declaration);
            }
            RepLayout layout = builder.build();
            if (declaration.role() == Role.EVENT) {
                new EventType(
                        layout,
                        declaration.event().direction(),
                        declaration.event().delivery());
            }
            return List.of();
        } catch (SchemaException e) {
            // Every element of a fixed array has the same problem.
            return e.problems().stream()
                    .map(problem -> problem.replaceAll("\\[\\d+]", "[]"))
                    .distinct()
                    .toList();
        } catch (Mistake mistake) {
            return List.of(declaration.layoutName() + ": " + mistake.getMessage());
        }
    }

    private static void requirePosition(Declaration declaration) {
        if (Position.of(declaration).isEmpty() && declaration.actor().relevance() == Relevance.NEARBY) {
            throw new Mistake("relevance NEARBY needs a position");
        }
    }
}
