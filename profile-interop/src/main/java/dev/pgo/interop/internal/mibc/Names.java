package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives each method and type of a file a name of its own. Those that read alike get their assemblies in brackets, then
 * their declarations, and then their keys. That is known only once the file is read, so until then they go by key.
 */
final class Names {
    /** A method or type. Only a listed method has a group. */
    record Named(String key, String name, String declared, String group) {}

    private static final int DETAILS = 3;

    private final Metadata metadata;
    private final TypeNames types;
    private final MethodNames methods;
    private final Identities identities;
    private final Map<String, Named> mentioned = new HashMap<>();
    private final Map<String, String> byKey = new HashMap<>();
    private final Map<String, String> keyByName = new TreeMap<>();

    Names(Metadata metadata) {
        this.metadata = metadata;
        types = new TypeNames(metadata);
        methods = new MethodNames(metadata, types);
        identities = new Identities(metadata, types);
    }

    Named listed(int token, String group, ByteReader source) {
        MethodNames.Method method = methods.of(token, source);
        return new Named(identities.key(token, source), method.name(), method.declared(), group);
    }

    /** Returns the key of a method that a histogram or the call graph mentions. */
    String method(int token, ByteReader source) {
        return mention(listed(token, "", source));
    }

    /** Returns the key of a type that a histogram mentions. */
    String type(int token, ByteReader source) {
        String name = types.of(token, source).name();
        return mention(new Named(identities.key(token, source), name, "", ""));
    }

    /** Settles all names, and returns those of the listed methods, which do not depend on what histograms mention. */
    Map<Named, String> settle(Collection<Named> listed, ByteReader file) {
        Map<Named, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        name(listed, 0, taken, names, file);
        names.forEach((method, name) -> byKey.merge(method.key, name, (a, b) -> a.compareTo(b) < 0 ? a : b));
        listed.forEach(method -> taken.add(method.name));
        Map<Named, String> others = new HashMap<>();
        mentioned.keySet().removeAll(byKey.keySet());
        name(mentioned.values(), 0, taken, others, file);
        others.forEach((other, name) -> byKey.put(other.key, name));
        return names;
    }

    /** Returns the settled name of a key. */
    String of(String key) {
        return Objects.requireNonNull(byKey.get(key));
    }

    Map<String, String> keys() {
        return keyByName;
    }

    Map<String, String> rows() {
        return identities.rows();
    }

    private String mention(Named named) {
        mentioned.putIfAbsent(named.key, named);
        return named.key;
    }

    private void name(
            Collection<Named> all, int details, Set<String> taken, Map<Named, String> names, ByteReader file) {
        Function<Named, String> spelling = named -> metadata.spend(spell(named, details), file);
        all.stream().collect(Collectors.groupingBy(spelling)).forEach((name, alike) -> {
            if (alike.size() == 1 && taken.add(name)) {
                names.put(alike.get(0), name);
                keyByName.put(name, alike.get(0).key);
            } else if (details < DETAILS) {
                name(alike, details + 1, taken, names, file);
            } else {
                throw file.fault("two different methods have one name");
            }
        });
    }

    private String spell(Named named, int details) {
        String assemblies = named.group.isEmpty()
                ? identities.assembly(named.key)
                : named.group.replace(';', ' ').strip();
        List<String> parts =
                new ArrayList<>(List.of(assemblies, named.declared, named.key).subList(0, details));
        parts.removeIf(String::isEmpty);
        return parts.isEmpty() ? named.name : named.name + " [" + String.join(" ", parts) + "]";
    }
}
