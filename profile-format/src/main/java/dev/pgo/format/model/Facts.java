package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a profile knows beside its counts, as named tables of strings. A sum unites its inputs' tables, and the newest
 * input decides a key on which they differ.
 *
 * @param tables sorted by name, each sorted by key; none is empty
 */
public record Facts(Map<String, Map<String, String>> tables) {
    /** From the name of a method or type to the toolchain's own identity for it, which a writer needs. */
    public static final String IDENTITY = "identity";

    /** From the name of a JVM class to what decides the target of a call on it. */
    public static final String SUPERTYPES = "supertypes";

    /** Has the key {@code window} or {@code period} if the counts are of a stretch of time and not of a whole run. */
    public static final String EXCERPT = "excerpt";

    /**
     * What a compiler checks besides a record's schema, such as the line on which a function starts. It must be that
     * of the newest build: a sum whose newest inputs disagree has {@link #UNDECIDED}, and a hold publishes a changed
     * entry even if it keeps all counts.
     */
    public static final String CHECKED = "checked";

    /** Has an entry if the methods are known by numbers, until a build's code gives them their names. */
    public static final String NUMBERED = "numbered";

    /** An entry of {@link #CHECKED} on which inputs of one time disagree. */
    public static final String UNDECIDED = "?";

    /** Its keys are LLVM's markers for hot and warm functions: the kind, the hash and the name, with spaces between. */
    public static final String MARKERS = "llvm.markers";

    /** Its keys are the ids of the binaries that LLVM's profiles came from, in hex. */
    public static final String BINARY_IDS = "llvm.binary-ids";

    /** The versions of LLVM's files, which tell what the compiler can read. */
    public static final String VERSIONS = "llvm.versions";

    /** Has a key if a profile of Go code lacks its functions' first lines, without which the compiler cannot use it. */
    public static final String NO_START_LINES = "no start lines";

    /** The tables that describe the runs behind a profile. All others describe its records. */
    private static final Set<String> OF_RUNS = Set.of(
            EXCERPT,
            MARKERS,
            BINARY_IDS,
            VERSIONS,
            Conditions.OLD_JDK,
            Conditions.ENDINGS,
            Conditions.JDKS,
            Conditions.LENGTHS);

    /** No facts. */
    public static final Facts NONE = new Facts(Map.of());

    /** Copies the tables. */
    public Facts {
        Map<String, Map<String, String>> copy = new HashMap<>();
        for (Map.Entry<String, Map<String, String>> table : tables.entrySet()) {
            if (!table.getValue().isEmpty()) {
                copy.put(table.getKey(), sorted(table.getValue()));
            }
        }
        tables = sorted(copy);
    }

    /** Keys share long prefixes and mostly come sorted, which would make a tree slow to build and to search. */
    private static <V> Map<String, V> sorted(Map<String, V> map) {
        List<String> keys = new ArrayList<>(map.keySet());
        Collections.sort(keys);
        Map<String, V> sorted = new LinkedHashMap<>(2 * keys.size());
        for (String key : keys) {
            sorted.put(key, map.get(key));
        }
        return Collections.unmodifiableMap(sorted);
    }

    /** Returns a table, which is empty if there is none of that name. */
    public Map<String, String> table(String name) {
        return tables.getOrDefault(name, Map.of());
    }

    /** Returns one entry of a table, or null. */
    public @Nullable String get(String name, String key) {
        return table(name).get(key);
    }

    /** Returns these facts with a table added or replaced. */
    public Facts with(String name, Map<String, String> table) {
        Map<String, Map<String, String>> more = new HashMap<>(tables);
        more.put(name, table);
        return new Facts(more);
    }

    /** Returns these facts, with older ones filled in where these have no such key. */
    public Facts over(Facts older) {
        Map<String, Map<String, String>> all = new HashMap<>(older.tables);
        for (Map.Entry<String, Map<String, String>> table : tables.entrySet()) {
            Map<String, String> both = new HashMap<>(older.table(table.getKey()));
            both.putAll(table.getValue());
            all.put(table.getKey(), both);
        }
        return new Facts(all);
    }

    /** Returns the facts that a record still needs when it outlives the runs that it came from. */
    public Facts ofRecords() {
        Map<String, Map<String, String>> kept = new HashMap<>(tables);
        kept.keySet().removeAll(OF_RUNS);
        return new Facts(kept);
    }
}
