package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Undoes loop rotation, which LLVM runs after it has placed the counters and before the dump.
 *
 * <p>Rotation copies a loop's test, so that it stands once before the loop and once at its end. The counters tell only
 * the sum of the two, and the compiler that reads the profile sees a single test. So the copies get a block in common.
 * They are easy to find: of two branches with the very same targets, one would have got a counter in between.
 */
final class Rotation {
    private Rotation() {}

    /** Returns the blocks with one more for each test that was copied. Empty blocks must have been bypassed. */
    static List<IrBlock> undo(List<IrBlock> blocks) {
        Map<List<IrBlock.Way>, List<IrBlock>> byTargets = new LinkedHashMap<>();
        for (IrBlock block : blocks) {
            if (block.tests) {
                byTargets
                        .computeIfAbsent(List.copyOf(block.ways), ways -> new ArrayList<>())
                        .add(block);
            }
        }
        // A copy whose outcome was known has become a jump. It shows only if a counter or a site was copied with it.
        Map<Object, List<IrBlock>> holders = holders(blocks);
        for (List<IrBlock> copies : holders.values()) {
            List<IrBlock> ends = copies.stream().map(IrBlock::end).toList();
            ends.stream().filter(end -> end.tests).findFirst().ifPresent(test -> {
                List<IrBlock> group = byTargets.getOrDefault(test.ways, new ArrayList<>());
                ends.stream()
                        .filter(end ->
                                end.exit == Block.Exit.NEXT && test.ways.containsAll(end.ways) && !group.contains(end))
                        .forEach(group::add);
            });
        }
        Map<IrBlock, List<IrBlock>> shared = new HashMap<>();
        Map<IrBlock, List<IrBlock>> after = new HashMap<>();
        byTargets.forEach((ways, copies) -> {
            if (copies.size() > 1) {
                List<IrBlock> test = join(copies, ways, "\0test " + after.size());
                after.put(copies.get(0), test);
                copies.forEach(copy -> shared.put(copy, test));
            }
        });
        Set<IrBlock> removed = new HashSet<>();
        holders.forEach(
                (held, copies) -> move(held, copies, shared.get(copies.get(0).end()), removed));
        List<IrBlock> result = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            if (removed.contains(blocks.get(i))) {
                result.get(result.size() - 1).absorb(blocks.get(++i));
            } else {
                result.add(blocks.get(i));
            }
            result.addAll(after.getOrDefault(blocks.get(i), List.of()));
        }
        return result;
    }

    /** Returns the blocks of each counter's index, and of each site, that stands in several. */
    private static Map<Object, List<IrBlock>> holders(List<IrBlock> blocks) {
        Map<Object, List<IrBlock>> holders = new LinkedHashMap<>();
        for (IrBlock block : blocks) {
            List<Object> held = new ArrayList<>(block.counters);
            block.sites.forEach(site -> held.add(Site.at(site.kind(), site.key())));
            held.forEach(key ->
                    holders.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(block));
        }
        holders.values().removeIf(copies -> copies.size() < 2);
        return holders;
    }

    /** Makes the copies jump to a new block that has their branch, and returns it as the first of its pieces. */
    private static List<IrBlock> join(List<IrBlock> copies, List<IrBlock.Way> ways, String label) {
        IrBlock last = copies.get(copies.size() - 1);
        IrBlock test = new IrBlock(label);
        test.exit = Block.Exit.BRANCH;
        test.ways.addAll(ways);
        test.operations = Fingerprint.mix(last.operations, 1);
        copies.forEach(copy -> test.locate(copy.tests ? copy.lastLine : 0));
        for (IrBlock copy : copies) {
            copy.exit = Block.Exit.NEXT;
            copy.ways.clear();
            copy.ways.add(new IrBlock.Way(label, 0));
        }
        return new ArrayList<>(List.of(test));
    }

    /** Moves a counter or a site from its copies to their common test. Without one, the first copy keeps it. */
    private static void move(Object held, List<IrBlock> copies, @Nullable List<IrBlock> test, Set<IrBlock> removed) {
        IrBlock first = copies.get(0);
        if (test != null) {
            IrBlock piece = test.get(test.size() - 1);
            if (held instanceof Integer counter && first.head != null) {
                test.addAll(piece.splitAtSelect(counter, first.line, "\0shared select " + counter));
            } else if (held instanceof Integer counter) {
                piece.counters.add(counter);
            } else {
                first.sites.stream()
                        .filter(site -> Site.at(site.kind(), site.key()).equals(held))
                        .limit(1)
                        .forEach(site -> piece.sites.add(site.placed(0, 0, site.line())));
            }
        }
        for (IrBlock copy : copies.subList(test == null ? 1 : 0, copies.size())) {
            copy.counters.remove(held);
            copy.sites.removeIf(site -> Site.at(site.kind(), site.key()).equals(held));
            if (copy.head != null) {
                removed.add(copy);
            }
        }
    }
}
