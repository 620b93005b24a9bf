package dev.pgo.interop.internal.iprof;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.tally.KeyedCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The counts of an {@code .iprof}, summed over contexts as they stream by, and named at the end. */
final class Tally {
    private enum Kind {
        ENTRIES,
        BRANCH,
        RECEIVER
    }

    /** One counter; {@code which} is a branch's target or a receiver's type. */
    private record Key(Kind kind, long method, int bci, long which) {}

    private final Map<Key, Long> counts = new HashMap<>();

    void addEntries(long method, long count) {
        counts.merge(new Key(Kind.ENTRIES, method, 0, 0), count, Unsigned::add);
    }

    /** Adds triples of target bci, index and count. */
    void addBranches(long method, int bci, long[] records) {
        // Switch cases that share a target repeat its index, and all but one of them have a negative bci.
        Map<Long, Long> targets = new HashMap<>();
        for (int i = 0; i < records.length; i += 3) {
            targets.merge(records[i + 1], records[i], Math::max);
        }
        for (int i = 0; i < records.length; i += 3) {
            long target = records[i] >= 0 ? records[i] : targets.getOrDefault(records[i + 1], records[i]);
            counts.merge(new Key(Kind.BRANCH, method, bci, target), records[i + 2], Unsigned::add);
        }
    }

    /** Adds pairs of type id and count. */
    void addReceivers(long method, int bci, long[] records) {
        for (int i = 0; i < records.length; i += 2) {
            counts.merge(new Key(Kind.RECEIVER, method, bci, records[i]), records[i + 1], Unsigned::add);
        }
    }

    /** Returns a record for each name: two ids have one name where class loaders each define the class. */
    List<MethodProfile> methods(Symbols symbols, NameBudget budget) {
        Map<String, KeyedCounts> byName = new TreeMap<>();
        Map<Long, KeyedCounts> byId = new HashMap<>();
        counts.forEach((key, count) -> {
            KeyedCounts method = byId.computeIfAbsent(
                    key.method,
                    id -> byName.computeIfAbsent(symbols.methodName(id, budget), name -> new KeyedCounts()));
            switch (key.kind) {
                case ENTRIES -> method.addEntries(count);
                case BRANCH -> method.addEdge(key.bci, (int) key.which, count);
                case RECEIVER ->
                    method.addValue(Site.at(SiteKind.RECEIVER, key.bci), symbols.typeName(key.which), count);
            }
        });
        List<MethodProfile> methods = new ArrayList<>();
        byName.forEach((name, method) -> methods.add(method.build(name, Tally::exit)));
        return methods;
    }

    private static Block.Exit exit(int ways) {
        return ways < 2 ? Block.Exit.UNKNOWN : ways == 2 ? Block.Exit.BRANCH : Block.Exit.SWITCH;
    }
}
