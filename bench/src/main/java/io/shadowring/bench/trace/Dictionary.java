package io.shadowring.bench.trace;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Object2IntHashMap;

/** Numbers distinct strings in the order they are met. */
final class Dictionary {
    private static final int UNKNOWN = -1;

    private final Object2IntHashMap<String> numbers = new Object2IntHashMap<>(UNKNOWN);
    private final List<String> words = new ArrayList<>();

    int number(String word) {
        int number = numbers.getValue(word);
        if (number == UNKNOWN) {
            number = words.size();
            numbers.put(word, number);
            words.add(word);
        }
        return number;
    }

    List<String> words() {
        return List.copyOf(words);
    }
}
