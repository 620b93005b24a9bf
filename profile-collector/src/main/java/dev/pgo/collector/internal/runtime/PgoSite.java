package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.ForceInline;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The receivers of one call site, other than the ranked types. It knows classes by name alone, so it pins none. */
public final class PgoSite {
    /** The most types that a site keeps apart, the ranked ones included. */
    public static final int MAX_TYPES = 1024;

    private static final int SPARSENESS = 16;
    private static final int MAX_CACHE = SPARSENESS * MAX_TYPES;
    private static final @Nullable Seen[] EMPTY = new Seen[1];

    private volatile @Nullable PgoSlot nulls;
    private volatile @Nullable PgoSlot others;
    private @Nullable Map<String, PgoSlot> types;

    // Open addressing by the name that the JVM gives a class. It is read without a lock; a miss is settled under one.
    private @Nullable Seen[] cache = EMPTY;
    private int cached;

    private record Seen(String className, PgoSlot slot) {}

    PgoSite() {}

    /** Returns the count of null receivers. */
    public @Nullable PgoSlot nulls() {
        return nulls;
    }

    /** Returns the count of the types beyond {@link #MAX_TYPES}. */
    public @Nullable PgoSlot others() {
        return others;
    }

    /** Returns the counts of the unranked types by name. */
    public synchronized Map<String, PgoSlot> types() {
        return types == null ? Map.of() : new HashMap<>(types);
    }

    @ForceInline
    @Nullable
    PgoSlot find(@Nullable Class<?> type) {
        if (type == null) {
            return nulls;
        }
        @Nullable Seen[] table = cache;
        Seen seen = table[indexOf(table, type.getName())];
        return seen == null || !isFor(seen, type.getName()) ? null : seen.slot;
    }

    synchronized PgoSlot addNulls() {
        PgoSlot slot = nulls;
        if (slot == null) {
            slot = new PgoSlot(PgoSlot.ENTRIES + 1);
            nulls = slot;
        }
        return slot;
    }

    synchronized PgoSlot add(Class<?> type, String name) {
        if (types == null) {
            types = new HashMap<>();
        }
        PgoSlot slot = types.get(name);
        if (slot == null && types.size() + PgoReceivers.RANKS < MAX_TYPES) {
            slot = new PgoSlot(PgoSlot.ENTRIES + 1);
            types.put(name, slot);
        } else if (slot == null) {
            slot = others == null ? new PgoSlot(PgoSlot.ENTRIES + 1) : others;
            others = slot;
        }
        remember(new Seen(type.getName(), slot));
        return slot;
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

    @ForceInline
    private static int indexOf(@Nullable Seen[] table, String className) {
        int mask = table.length - 1;
        int index = className.hashCode() & mask;
        for (Seen seen = table[index]; seen != null && !isFor(seen, className); seen = table[index]) {
            index = (index + 1) & mask;
        }
        return index;
    }

    @ForceInline
    @SuppressWarnings("ReferenceEquality") // The JVM interns class names.
    private static boolean isFor(Seen seen, String className) {
        return seen.className == className;
    }
}
