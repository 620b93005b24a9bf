package dev.pgo.interop.internal.gcc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.interop.internal.bytes.Limits;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The counts of one object file, as a {@code .gcda} file lays them out.
 *
 * @param functions without those of which the linker took another object's copy
 */
record Gcda(Version version, Summary summary, List<Function> functions) {
    static final long MAX_WORD = 0xffff_ffffL;

    private static final int OUR_STAMP = 0x70676f00;
    private static final int SUMMARY = 0xa1000000;

    /**
     * What GCC compares counts with: code is hot from a 10,000th of {@code sumMax}, unless it ran at most once a run.
     *
     * @param sumMax the sum, over the runs, of the program's largest counter
     */
    record Summary(long runs, long sumMax) {}

    /**
     * One function's counters.
     *
     * @param ident a hash of its name, and for a static one of its source's and its object's paths too
     * @param lineChecksum a hash of its name, file and first line
     * @param counters by kind; none is empty
     */
    record Function(int ident, int lineChecksum, int graphChecksum, Map<CounterKind, long[]> counters) {
        long[] of(CounterKind kind) {
            return counters.getOrDefault(kind, new long[0]);
        }
    }

    /** Limits what the records that stand for a row of zeros may unpack to, over all files of a run. */
    static final class Budget {
        private long counters = Limits.UNPACK_ALLOWANCE;
    }

    static Gcda read(GcovFile file, Budget budget) {
        ByteReader in = file.in();
        budget.counters += (long) Limits.UNPACK_RATIO * in.size() / Long.BYTES;
        Summary summary = null;
        List<Function> functions = new ArrayList<>();
        Set<Integer> idents = new HashSet<>();
        Function function = null;
        // GCC rewrites a file in place, so what follows the closing zero is left from a longer one.
        for (int tag = in.i32(); tag != 0; tag = in.i32()) {
            int length = in.i32();
            CounterKind kind = CounterKind.ofTag(tag, file.version());
            if (tag == SUMMARY) {
                ByteReader body = file.body(length);
                summary = new Summary(body.u32(), body.u32());
            } else if (tag == GcovFile.FUNCTION && length == 0) {
                function = null;
            } else if (tag == GcovFile.FUNCTION) {
                ByteReader body = file.body(length);
                function = new Function(body.i32(), body.i32(), body.i32(), new EnumMap<>(CounterKind.class));
                if (!idents.add(function.ident)) {
                    throw in.fault("two functions have the ident " + Integer.toUnsignedString(function.ident));
                }
                functions.add(function);
            } else if (kind == null || function == null || function.counters.containsKey(kind)) {
                throw in.fault("a record with the tag 0x" + Integer.toHexString(tag) + " does not belong here");
            } else if (length != 0) {
                long[] counters = readCounters(file, length, budget);
                if (kind.rule == CounterKind.Rule.TOP && TopValues.count(counters, file.version()) < 0) {
                    throw in.fault(
                            "function " + Integer.toUnsignedString(function.ident) + ": a list of values is cut short");
                }
                function.counters.put(kind, counters);
            }
        }
        if (summary == null) {
            throw in.fault("the file has no summary");
        }
        return new Gcda(file.version(), summary, functions);
    }

    /** A negative length stands for so many zeros. */
    private static long[] readCounters(GcovFile file, long length, Budget budget) {
        long bytes = Math.abs(length) * file.version().lengthUnit();
        long size = bytes / Long.BYTES;
        if (bytes % Long.BYTES != 0) {
            throw file.in().fault("a record ends inside a counter");
        }
        budget.counters -= size;
        if (size > Limits.ITEMS || budget.counters < 0) {
            throw file.in().fault("there are more counters than the limit");
        }
        ByteReader body = file.body(Math.max(0, length));
        long[] counters = new long[(int) size];
        for (int i = 0; body.hasMore(); i++) {
            counters[i] = body.u32() | body.u32() << Integer.SIZE;
        }
        return counters;
    }

    /**
     * Returns the stamp that we give a file so many names below its profile's folder. The compiler ignores stamps. Ours
     * marks the file as ours, and tells which folder is the profile.
     */
    static int ourStamp(int depth) {
        return OUR_STAMP | (depth & 0xff);
    }

    static boolean isOurStamp(int stamp) {
        return stamp == ourStamp(stamp);
    }

    byte[] toBytes(int stamp) {
        ByteWriter out = new ByteWriter();
        words(out, GcovFile.Kind.COUNTS.magicWord, version.word(), stamp);
        out.zeros(version.hasChecksum() ? Integer.BYTES : 0);
        // GCC's runtime lets the sum wrap, which makes any code hot or not by chance.
        words(out, SUMMARY, length(2), Math.min(summary.runs, MAX_WORD), Math.min(summary.sumMax, MAX_WORD));
        for (Function function : functions) {
            words(out, GcovFile.FUNCTION, length(3), function.ident, function.lineChecksum, function.graphChecksum);
            function.counters.forEach((kind, counters) -> {
                words(out, kind.tag(), length(2L * counters.length));
                for (long counter : counters) {
                    words(out, counter, counter >>> Integer.SIZE);
                }
            });
        }
        words(out, 0);
        return out.toByteArray();
    }

    private long length(long words) {
        return words * Integer.BYTES / version.lengthUnit();
    }

    private void words(ByteWriter out, long... words) {
        for (long word : words) {
            out.fixed(Integer.BYTES, version.bigEndian() ? Integer.reverseBytes((int) word) : word);
        }
    }
}
