package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Unread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an LLVM file holds beside counts, on its way into the header's facts. Whatever LLVM unites in a merge is a key,
 * since a sum unites keys.
 */
final class Extras {
    /** A table whose keys are build ids, in hex. */
    static final String BINARY_IDS = Facts.BINARY_IDS;

    /** A table whose keys are an MC/DC bitmap in hex, a space and a function's {@link #id}. */
    static final String BITMAPS = "llvm.bitmaps";

    /** A table whose keys are {@link #HOT} or {@link #WARM}, a space and a function's {@link #id}. */
    static final String MARKERS = Facts.MARKERS;

    static final String HOT = "hot";
    static final String WARM = "warm";
    static final long HOT_COUNT = -1;
    static final long WARM_COUNT = -2;

    /** 2^64 - 3, since the two values above it are the markers. */
    static final long LARGEST_COUNT = -3;

    final Unread unread = new Unread();
    final List<String> warnings = new ArrayList<>();
    private final Map<String, Map<String, String>> tables = new HashMap<>();
    private final Map<String, String> marked = new TreeMap<>();

    static String id(MethodShape shape) {
        return Long.toHexString(shape.schema()) + " " + shape.name();
    }

    static boolean isMarker(long count) {
        return count == HOT_COUNT || count == WARM_COUNT;
    }

    void versions(Map<String, String> facts) {
        tables.put(IndexedVersion.TABLE, facts);
    }

    void binaryId(byte[] bytes) {
        put(BINARY_IDS, HexFormat.of().formatHex(bytes), "");
    }

    void bitmap(MethodShape shape, byte[] bytes) {
        put(BITMAPS, HexFormat.of().formatHex(bytes) + " " + id(shape), "");
    }

    /** Returns a function's first counter, or 0 after noting the marker that stands in its place. */
    long firstCounter(MethodShape shape, long stored) {
        if (!isMarker(stored)) {
            return stored;
        }
        String marker = stored == HOT_COUNT ? HOT : WARM;
        put(MARKERS, marker + " " + id(shape), "");
        marked.put(shape.name(), marker);
        return 0;
    }

    Header header(long flags, String ending) {
        List<String> notes = new ArrayList<>(unread.notes(ending));
        notes.addAll(warnings);
        if (!marked.isEmpty()) {
            List<String> named = marked.entrySet().stream()
                    .limit(3)
                    .map(entry -> entry.getKey() + " as " + entry.getValue())
                    .toList();
            notes.add("The profile marks " + String.join(", ", named) + (marked.size() > 3 ? " and others" : "")
                    + ". A marker is no count: it is not scored, and is written back as it is.");
        }
        return Header.builder(Toolchain.LLVM)
                .dialect(Dialect.of(flags))
                .producer("LLVM (" + ending + ")")
                .notes(notes)
                .facts(new Facts(tables))
                .build();
    }

    private void put(String table, String key, String value) {
        tables.putIfAbsent(table, new HashMap<>());
        tables.get(table).put(key, value);
    }
}
