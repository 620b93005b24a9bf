package dev.pgo.report.internal.html.data;

import dev.pgo.format.internal.name.MethodName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a method sits in the treemap, and how it is found.
 *
 * @param group its package or namespace, or the file of a static C function; may be empty
 * @param owner its class, or empty
 * @param label a short name that no other method of the page has
 * @param keys the {@linkplain MethodName#searchKeys() search keys} and the brief form, where group and label do not spell them, a line each
 */
record MethodPlace(String group, String owner, String label, String keys) {
    /** Takes a method with its {@linkplain MethodName#distinctForms distinct forms}. */
    static MethodPlace of(String stored, List<String> forms) {
        MethodName name = MethodName.of(stored);
        String label = forms.get(1);
        String spelled = MethodName.searchKey(name.group() + "." + label);
        String keys = Stream.concat(name.searchKeys().stream(), Stream.of(MethodName.searchKey(name.brief())))
                .distinct()
                .filter(key -> !spelled.contains(key))
                .collect(Collectors.joining("\n"));
        return new MethodPlace(name.group(), name.simpleOwner(), label, keys);
    }
}
