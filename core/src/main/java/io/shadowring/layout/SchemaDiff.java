package io.shadowring.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/** Says how two schemas differ. */
final class SchemaDiff {
    private static final int MOST_REPORTED = 10;

    private final List<String> problems = new ArrayList<>();

    private SchemaDiff() {}

    static List<String> between(Schema server, Schema client) {
        SchemaDiff diff = new SchemaDiff();
        diff.lists("layout", server.layouts(), client.layouts(), SchemaDiff::sameText, diff::layouts);
        diff.lists(
                "event",
                server.events(),
                client.events(),
                SchemaDiff::sameText,
                (ours, theirs) -> diff.layouts(ours.payload(), theirs.payload()));
        return diff.problems.isEmpty() ? List.of("schemas differ in how properties are grouped") : diff.problems;
    }

    private void layouts(RepLayout server, RepLayout client) {
        lists(
                server + " property",
                server.cmds(),
                client.cmds(),
                (ours, theirs) -> sameText(ours, theirs) && ours.spec().equals(theirs.spec()),
                (ours, theirs) -> {});
    }

    private <T> void lists(
            String what, List<T> server, List<T> client, BiPredicate<T, T> same, BiConsumer<T, T> inside) {
        for (int i = 0; i < Math.max(server.size(), client.size()) && problems.size() < MOST_REPORTED; i++) {
            if (i < server.size() && i < client.size() && same.test(server.get(i), client.get(i))) {
                inside.accept(server.get(i), client.get(i));
            } else {
                problems.add(what + " " + i + " differs: server=" + at(server, i) + " client=" + at(client, i));
            }
        }
    }

    private static boolean sameText(Object a, Object b) {
        return a.toString().equals(b.toString());
    }

    private static String at(List<?> list, int index) {
        return index < list.size() ? list.get(index).toString() : "nothing";
    }
}
