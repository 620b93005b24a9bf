package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * How functions are named. A {@code .gcda} file knows only idents, so a function is {@code src/util.gcda;1182514947}.
 * With its code it is {@code src/util.gcda;parse}, and {@link Facts#IDENTITY} keeps the ident.
 */
final class Names {
    /** The note of a profile whose functions have no names. */
    static final String ADVICE = "GCC's files know a function only by its object and a number. For names and lines,"
            + " add -ftest-coverage to the instrumented build, and give the folder of its .gcno files with --code.";

    private Names() {}

    /** Returns the object of a file's path below its run. With {@code -fprofile-generate=DIR}, GCC writes # for /. */
    static String objectAt(String path) {
        return path.replace('#', '/');
    }

    static String of(String object, int ident) {
        return of(object, Integer.toUnsignedString(ident));
    }

    static String of(String object, String symbol) {
        return object + ";" + symbol;
    }

    static String object(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf(';')));
    }

    /**
     * Returns a profile whose functions and call targets have their symbols in place of their idents.
     *
     * @param idents the ident of each name that a build has
     */
    static Profile withSymbols(Profile profile, Map<String, String> idents) {
        Map<String, String> renames = new HashMap<>();
        idents.forEach((name, ident) -> renames.put(of(object(name), ident), name));
        Set<String> present =
                profile.methods().stream().map(MethodProfile::name).collect(Collectors.toSet());
        renames.keySet().retainAll(present);
        renames.values().removeIf(present::contains);
        Header header = profile.header();
        Map<String, String> identities = new HashMap<>(header.facts().table(Facts.IDENTITY));
        renames.values().forEach(name -> identities.put(name, idents.get(name)));
        Map<String, String> checked = new HashMap<>();
        header.facts()
                .table(Facts.CHECKED)
                .forEach((name, entry) -> checked.put(renames.getOrDefault(name, name), entry));
        return profile.map(method -> method.map(counts -> renamed(counts, renames)))
                .withHeader(header.toBuilder()
                        .facts(header.facts()
                                .with(Facts.IDENTITY, identities)
                                .with(Facts.CHECKED, checked)
                                .with(Facts.NUMBERED, Map.of()))
                        .notes(header.notes().stream()
                                .filter(note -> !note.equals(ADVICE))
                                .toList())
                        .build());
    }

    private static Counts renamed(Counts counts, Map<String, String> renames) {
        MethodShape shape = counts.shape();
        UnaryOperator<String> newName = name -> renames.getOrDefault(name, name);
        return counts.withShape(shape.withName(newName.apply(shape.name())))
                .map(count -> count, (site, seen) -> seen.renamed(newName));
    }

    /** Returns the ident of a function or of a call's target, if it is known. */
    static OptionalInt ident(String name, Facts facts) {
        String known = facts.get(Facts.IDENTITY, name);
        try {
            return OptionalInt.of(
                    Integer.parseUnsignedInt(known != null ? known : name.substring(name.lastIndexOf(';') + 1)));
        } catch (NumberFormatException e) {
            return OptionalInt.empty();
        }
    }
}
