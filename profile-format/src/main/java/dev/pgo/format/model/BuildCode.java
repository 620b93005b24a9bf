package dev.pgo.format.model;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The code of a build, without counts.
 *
 * @param name for reports and messages, usually the path as the user gave it
 * @param shapes the records that a run of the build would write. The constructor sorts them, and keeps the first of each
 *     name and schema
 * @param facts what a writer needs to know of this build, which replaces what a profile says under the same keys
 */
public record BuildCode(String name, Toolchain toolchain, List<MethodShape> shapes, Facts facts) {
    /** Sorts the shapes. */
    public BuildCode {
        TreeSet<MethodShape> distinct = new TreeSet<>();
        shapes.forEach(distinct::add);
        shapes = List.copyOf(distinct);
    }

    /** Returns the shape for which the compiler would use a record: that of its name, schema and size. */
    public @Nullable MethodShape find(MethodShape record) {
        int index = Collections.binarySearch(shapes, record);
        return index >= 0 && shapes.get(index).counterCount() == record.counterCount() ? shapes.get(index) : null;
    }

    /** Returns the profile in which each record that had no code has this build's, if that has its name and schema. */
    public Profile attachTo(Profile profile) {
        if (!profile.header().toolchain().equals(toolchain)) {
            return profile;
        }
        return profile.map(method -> {
            MethodShape found = method.shape().code() == null ? find(method.shape()) : null;
            Code code = found == null ? null : found.code();
            if (code == null) {
                return method;
            }
            MethodShape shape = method.shape().withCode(code);
            return method.map(layer -> layer.withShape(shape));
        });
    }

    /** Returns a profile's facts with this build's in place of its own. */
    public Facts over(Facts own) {
        Map<String, Map<String, String>> tables = new HashMap<>(own.tables());
        facts.tables().forEach((table, entries) -> {
            Map<String, String> both = new HashMap<>(own.table(table));
            both.putAll(entries);
            tables.put(table, both);
        });
        return new Facts(tables);
    }
}
