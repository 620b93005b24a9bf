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
    /** A table of versions, in two digits so that the higher wins among inputs of one time. */
    static final String VERSIONS = "llvm.versions";

    /** In {@link #VERSIONS}: that of an indexed input. */
    static final String INDEXED = "indexed";

    /** In {@link #VERSIONS}: the newest indexed version that every writer of a raw input can read. */
    static final String FOR_RAW = "for raw";

    /** A table whose keys are build ids, in hex. */
    static final String BINARY_IDS = "llvm.binary-ids";

    /** A table whose keys are an MC/DC bitmap in hex, a space and a function's {@link #id}. */
    static final String BITMAPS = "llvm.bitmaps";

    /** A table whose keys are {@link #HOT} or {@link #WARM}, a space and a function's {@link #id}. */
    static final String MARKERS = "llvm.markers";

    static final String HOT = "hot";
    static final String WARM = "warm";
    static final long HOT_COUNT = -1;
    static final long WARM_COUNT = -2;

    final Unread unread = new Unread();
    private final Map<String, Map<String, String>> tables = new HashMap<>();
    private final Map<String, String> marked = new TreeMap<>();

    static String id(MethodShape shape) {
        return Long.toHexString(shape.schema()) + " " + shape.name();
    }

    void version(String key, int version) {
        put(VERSIONS, key, (version < 10 ? "0" : "") + version);
    }

    void binaryId(byte[] bytes) {
        put(BINARY_IDS, HexFormat.of().formatHex(bytes), "");
    }

    void bitmap(MethodShape shape, byte[] bytes) {
        put(BITMAPS, HexFormat.of().formatHex(bytes) + " " + id(shape), "");
    }

    /** Returns a function's first counter, or 0 after noting the marker that stands in its place. */
    long firstCounter(MethodShape shape, long stored) {
        if (stored != HOT_COUNT && stored != WARM_COUNT) {
            return stored;
        }
        String marker = stored == HOT_COUNT ? HOT : WARM;
        put(MARKERS, marker + " " + id(shape), "");
        marked.put(shape.name(), marker);
        return 0;
    }

    Header header(long flags, String ending) {
        List<String> notes = new ArrayList<>(unread.notes(ending));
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
