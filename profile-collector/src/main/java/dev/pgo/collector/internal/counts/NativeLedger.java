package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.jdk.ForeignArena;
import dev.pgo.collector.internal.jdk.ForeignMemorySegment;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows each native block from its site to its fate. A block is booked to the phase that allocated it, whenever it is
 * freed, and counts as leaked until then.
 */
final class NativeLedger {
    private final int layers;
    private final List<Account> accounts = new ArrayList<>();
    private final BlockTable blocks = new BlockTable();

    /** The blocks of one site in one phase. */
    private static final class Account {
        final Tally leaked = new Tally();
        final Tally freed = new Tally();
        final Tally managed = new Tally();

        // The arenas that may still be open come first; the rest are spare, so a steady program allocates nothing.
        Tally[] arenas = {};
        int open;

        void free(long count, long bytes) {
            leaked.add(-count, -bytes);
            freed.add(count, bytes);
        }

        @SuppressWarnings("ReferenceEquality")
        Tally arena(ForeignMemorySegment.Scope scope) {
            if (open > 0 && arenas[open - 1].scope == scope) {
                return arenas[open - 1];
            }
            if (open == arenas.length) {
                settle();
                if (2 * open >= arenas.length) {
                    Tally[] more = Arrays.copyOf(arenas, 2 * arenas.length + 2);
                    for (int i = arenas.length; i < more.length; i++) {
                        more[i] = new Tally();
                    }
                    arenas = more;
                }
            }
            arenas[open].scope = scope;
            return arenas[open++];
        }

        /** Books the blocks of closed arenas as freed. */
        void settle() {
            for (int i = open - 1; i >= 0; i--) {
                Tally arena = arenas[i];
                if (arena.scope != null && !arena.scope.isAlive()) {
                    free(arena.count, arena.bytes);
                    arena.add(-arena.count, -arena.bytes);
                    arena.scope = null;
                    arenas[i] = arenas[--open];
                    arenas[open] = arena;
                }
            }
        }
    }

    private static final class Tally {
        long count;
        long bytes;
        ForeignMemorySegment.@Nullable Scope scope;

        void add(long moreCount, long moreBytes) {
            count += moreCount;
            bytes += moreBytes;
        }

        Histogram.Value as(String fate) {
            return new Histogram.Value(fate, count, bytes);
        }
    }

    NativeLedger(int layers) {
        this.layers = layers;
    }

    /** Makes room for the site ids below a bound. */
    synchronized void reserve(int sites) {
        while (accounts.size() < sites * layers) {
            accounts.add(new Account());
        }
    }

    /** Returns false for a site that only a frame left over from an earlier measurement can name. */
    synchronized boolean knows(int site) {
        return site * layers < accounts.size();
    }

    synchronized void blockAllocated(long address, long bytes, int site, int layer) {
        // If the address is known, code that is not measured must have freed it.
        blockFreed(address);
        blocks.put(address, bytes, site * layers + layer);
        accounts.get(site * layers + layer).leaked.add(1, bytes);
    }

    synchronized void blockFreed(long address) {
        int row = blocks.find(address);
        if (row >= 0) {
            accounts.get(blocks.account(row)).free(1, blocks.bytes(row));
            blocks.remove(row);
        }
    }

    synchronized void managed(long bytes, int site, int layer) {
        accounts.get(site * layers + layer).managed.add(1, bytes);
    }

    /** Only the JDK's arenas count: any other allocator hands out parts of memory that one of them allocated. */
    synchronized void segmentAllocated(Object allocated, Object allocator, int site, int layer) {
        if (!(allocator instanceof ForeignArena)
                || !allocator.getClass().getName().startsWith("jdk.internal.")) {
            return;
        }
        ForeignMemorySegment segment = (ForeignMemorySegment) allocated;
        Account account = accounts.get(site * layers + layer);
        if (segment.scope().getClass().getName().endsWith(".ImplicitSession")) {
            account.managed.add(1, segment.byteSize());
        } else {
            account.arena(segment.scope()).add(1, segment.byteSize());
            account.leaked.add(1, segment.byteSize());
        }
    }

    synchronized Histogram histogram(int site, int layer) {
        Account account = accounts.get(site * layers + layer);
        account.settle();
        return new Histogram(
                List.of(
                        account.freed.as(SiteKind.FREED),
                        account.leaked.as(SiteKind.LEAKED),
                        account.managed.as(SiteKind.MANAGED)),
                0);
    }
}
