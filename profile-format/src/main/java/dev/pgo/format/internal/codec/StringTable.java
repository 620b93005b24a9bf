package dev.pgo.format.internal.codec;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers a message's strings in the order of first use. */
final class StringTable {
    private final Map<String, Integer> indices = new LinkedHashMap<>();

    int indexOf(String string) {
        Integer index = indices.get(string);
        if (index == null) {
            index = indices.size();
            indices.put(string, index);
        }
        return index;
    }

    Collection<String> strings() {
        return indices.keySet();
    }
}
