package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The receivers of a call site that has met more types than it ranks, or null. Each type gets a number, which picks its
 * counter. It knows classes by name alone, so it pins none.
 */
public final class PgoSite {
    /** The most types that a site keeps apart, the ranked ones included. */
    public static final int MAX_TYPES = 1024;

    /** The number of null receivers. */
    public static final int NULLS = 0;

    /** The number of all types beyond {@link #MAX_TYPES}. */
    public static final int OTHERS = 1;

    static final int UNKNOWN = -1;

    private static final int ROW = 64;
    private static final int HINT_BITS = 9;
    private static final int FIRST = PgoSlot.ENTRIES + 1;
    private static final int SPARSENESS = 16;
    private static final int MAX_CACHE = SPARSENESS * MAX_TYPES;
    private static final @Nullable Seen[] EMPTY = new Seen[1];

    @Stable
    private final PgoSlot firstRow = new PgoSlot(FIRST + ROW);

    // For the first row: a likely number by the hash of a class word, and the JVM's name of a class by its number.
    @Stable
    private final byte[] hints = new byte[1 << HINT_BITS];

    @Stable
    private final @Nullable String[] classNames = new String[ROW];

    private volatile PgoSlot[] rows = {firstRow};
    private final Map<String, Integer> numbers = new HashMap<>();
    private int unranked;

    // Open addressing by the name that the JVM gives a class. It is read without a lock; a miss is settled under one.
    private @Nullable Seen[] cache = EMPTY;
    private int cached;

    private record Seen(String className, int number) {}

    PgoSite() {}

    /** Returns the numbers of the types by name. */
    public synchronized Map<String, Integer> numbers() {
        return new HashMap<>(numbers);
    }

    /** Returns the counts by number, for all the numbers that have been given so far. */
    public long[] counts() {
        PgoSlot[] known = rows;
        long[] counts = new long[ROW * known.length];
        for (int i = 0; i < known.length; i++) {
            long[] sum = known[i].sum();
            if (sum != null) {
                System.arraycopy(sum, FIRST, counts, ROW * i, ROW);
            }
        }
        return counts;
    }

    /**
     * Counts a type if its hint is right, as it nearly always is. Finding the counter takes one load, and the processor
     * need not wait for those that check it.
     */
    @ForceInline
    @SuppressWarnings("ReferenceEquality") // The JVM interns class names.
    boolean countQuickly(Class<?> type, int word) {
        int number = hints[hintOf(word)] & (ROW - 1);
        Object name = PgoHost.cachedName(type);
        if (name == null || classNames[number] != name) {
            return false;
        }
        PgoCounters.add(firstRow.enter(), FIRST + number, 1);
        return true;
    }

    @ForceInline
    private static int hintOf(int word) {
        return (word * 0x9E3779B1) >>> (Integer.SIZE - HINT_BITS);
    }

    void count(int number) {
        PgoCounters.add(rows[number / ROW].enter(), FIRST + number % ROW, 1);
    }

    /** Returns the number of a type, or {@link #UNKNOWN}. */
    @SuppressWarnings("ReferenceEquality")
    int find(Class<?> type) {
        // The first request for a class's name allocates, so that is left to add().
        String name = (String) PgoHost.cachedName(type);
        @Nullable Seen[] table = cache;
        Seen seen = name == null ? null : table[indexOf(table, name)];
        return seen == null || seen.className != name ? UNKNOWN : seen.number;
    }

    /** Returns the number of a type, which it gives if need be. There is always room for a ranked one. */
    synchronized int add(Class<?> type, int word, String name, boolean ranked) {
        Integer number = numbers.get(name);
        if (number == null && (ranked || unranked + PgoReceivers.RANKS < MAX_TYPES)) {
            number = OTHERS + 1 + numbers.size();
            if (number == ROW * rows.length) {
                PgoSlot[] more = Arrays.copyOf(rows, rows.length + 1);
                more[rows.length] = new PgoSlot(FIRST + ROW);
                rows = more;
            }
            numbers.put(name, number);
            unranked += ranked ? 0 : 1;
        }
        Seen seen = new Seen(type.getName(), number == null ? OTHERS : number);
        if (seen.number < ROW && classNames[seen.number] == null && hints[hintOf(word)] == 0) {
            classNames[seen.number] = seen.className;
            hints[hintOf(word)] = (byte) seen.number;
        }
        remember(seen);
        return seen.number;
    }

    private void remember(Seen seen) {
        if (SPARSENESS * (cached + 1) > cache.length) {
            @Nullable Seen[] next = new Seen[Math.min(MAX_CACHE, Math.max(2 * SPARSENESS, 2 * cache.length))];
            cached = 0;
            // A site that meets generated classes without end starts afresh.
            for (int i = 0; next.length > cache.length && i < cache.length; i++) {
                Seen old = cache[i];
                if (old != null) {
                    next[indexOf(next, old.className)] = old;
                    cached++;
                }
            }
            cache = next;
        }
        cache[indexOf(cache, seen.className)] = seen;
        cached++;
    }

    @SuppressWarnings("ReferenceEquality")
    private static int indexOf(@Nullable Seen[] table, String className) {
        int mask = table.length - 1;
        int index = className.hashCode() & mask;
        for (Seen seen = table[index]; seen != null && seen.className != className; seen = table[index]) {
            index = (index + 1) & mask;
        }
        return index;
    }
}
