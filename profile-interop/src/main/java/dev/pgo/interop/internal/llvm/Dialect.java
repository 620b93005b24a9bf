package dev.pgo.interop.internal.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The flags in the upper half of a binary file's version, and the words for them in a header's dialect. */
final class Dialect {
    /** The dialect of a file without flags: clang's front-end instrumentation. */
    static final String FRONT_END = "fe";

    /** The one option that the text format has no flag for. */
    static final String ENTRY_ONLY = "function_entry_only";

    static final long IR = 1L << 56;
    static final long CONTEXT_SENSITIVE = 1L << 57;
    static final long CORRELATED = 1L << 59;
    static final long BYTE_COVERAGE = 1L << 60;
    static final long HEAP = 1L << 62;
    static final long TEMPORAL = 1L << 63;
    static final long KNOWN = -1L << 55;

    private static final Map<String, Long> OPTIONS = new TreeMap<>(Map.ofEntries(
            Map.entry("instrument_loop_entries", 1L << 55),
            Map.entry("entry_first", 1L << 58),
            Map.entry("single_byte_coverage", BYTE_COVERAGE),
            Map.entry(ENTRY_ONLY, 1L << 61)));

    private Dialect() {}

    static String of(long flags) {
        return String.join(" ", words(flags));
    }

    /** Returns the level of instrumentation, and then the options. */
    static List<String> words(long flags) {
        List<String> words = new ArrayList<>();
        words.add((flags & CONTEXT_SENSITIVE) != 0 ? "csir" : (flags & IR) != 0 ? "ir" : FRONT_END);
        for (Map.Entry<String, Long> option : OPTIONS.entrySet()) {
            if ((flags & option.getValue()) != 0) {
                words.add(option.getKey());
            }
        }
        return words;
    }

    /** Returns the flags of a dialect or of one of its words. A profile that names none is taken for IR. */
    static long flags(String dialect) {
        long flags = 0;
        for (String word : dialect.strip().split(" ", -1)) {
            flags |= switch (word) {
                case "", "ir" -> IR;
                case "csir" -> IR | CONTEXT_SENSITIVE;
                default -> OPTIONS.getOrDefault(word, 0L);
            };
        }
        return flags;
    }
}
