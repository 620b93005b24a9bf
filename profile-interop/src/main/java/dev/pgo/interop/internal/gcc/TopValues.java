package dev.pgo.interop.internal.gcc;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/**
 * One site's commonest values. Each layout has its own way to make room when a sum has too many.
 *
 * <pre>
 * GCC 9     value, its lead over all others, total
 * GCC 10    total, then 4 times: value, 4 × count
 * GCC 11+   total, n, then n times: value, count
 * </pre>
 *
 * @param total how often the site ran, which GCC requires to be the count of its block
 * @param lostSome whether GCC has marked that a merge lost values, which it does by a negative total
 */
record TopValues(long total, boolean lostSome, List<Entry> entries) {
    private static final int SLOTS_OF_10 = 4;
    private static final int MOST_ENTRIES = 32;

    /** GCC's own order. */
    private static final Comparator<Entry> COMMONEST_FIRST = Comparator.comparingLong(Entry::count)
            .thenComparingLong(Entry::value)
            .reversed();

    record Entry(long value, long count) {}

    /** Returns how many sites some counters hold, or -1 if they end inside one. */
    static int count(long[] counters, Version version) {
        int sites = 0;
        int at = 0;
        for (; at < counters.length; sites++) {
            if (version.major() <= 10) {
                at += version.major() == 9 ? 3 : 1 + 2 * SLOTS_OF_10;
            } else if (at + 1 < counters.length && Long.compareUnsigned(counters[at + 1], counters.length) < 0) {
                at += 2 + 2 * (int) counters[at + 1];
            } else {
                return -1;
            }
        }
        return at == counters.length ? sites : -1;
    }

    /** Reads the next site. */
    static TopValues read(LongBuffer counters, Version version) {
        if (version.major() == 9) {
            Entry only = new Entry(counters.get(), counters.get());
            return of(counters.get(), Arrays.asList(only));
        }
        long total = counters.get();
        List<Entry> entries = new ArrayList<>();
        boolean slots = version.major() == 10;
        for (long left = slots ? SLOTS_OF_10 : counters.get(); left != 0; left--) {
            long value = counters.get();
            long count = counters.get();
            entries.add(new Entry(value, slots ? (count + SLOTS_OF_10 / 2) / SLOTS_OF_10 : count));
        }
        return of(total, entries);
    }

    /** Threads that race can leave counts that add up to more than the total. Those are cut to fit. */
    private static TopValues of(long signedTotal, List<Entry> entries) {
        long total = Math.abs(Math.max(-Long.MAX_VALUE, signedTotal));
        long room = total;
        List<Entry> fitting = new ArrayList<>();
        entries.sort(COMMONEST_FIRST);
        for (Entry entry : entries) {
            long count = Math.min(room, entry.count);
            if (count > 0) {
                fitting.add(new Entry(entry.value, count));
                room -= count;
            }
        }
        return new TopValues(total, signedTotal < 0, fitting);
    }

    void write(LongStream.Builder out, Version version) {
        List<Entry> ranked = entries.stream().sorted(COMMONEST_FIRST).toList();
        if (version.major() == 9) {
            long lead = ranked.isEmpty()
                    ? 0
                    : ranked.get(0).count
                            - ranked.stream().skip(1).mapToLong(Entry::count).sum();
            out.add(lead > 0 ? ranked.get(0).value : 0).add(Math.max(0, lead)).add(total);
            return;
        }
        out.add(lostSome ? -total : total);
        if (version.major() == 10) {
            // GCC 10 keeps a value only if it has a quarter of the total.
            for (int i = 0; i < SLOTS_OF_10; i++) {
                boolean kept = i < ranked.size() && SLOTS_OF_10 * ranked.get(i).count >= total;
                out.add(kept ? ranked.get(i).value : 0).add(kept ? SLOTS_OF_10 * ranked.get(i).count : 0);
            }
        } else {
            out.add(Math.min(ranked.size(), MOST_ENTRIES));
            ranked.stream()
                    .limit(MOST_ENTRIES)
                    .forEach(entry -> out.add(entry.value).add(entry.count));
        }
    }
}
