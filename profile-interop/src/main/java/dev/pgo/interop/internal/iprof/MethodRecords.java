package dev.pgo.interop.internal.iprof;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.format.Dropped;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What an {@code .iprof} holds of one method, keyed by bci. Like Native Image, it lists only what ran. */
final class MethodRecords {
    long entries;
    /** By the bci of the branch, and then of its target. */
    final SortedMap<Integer, SortedMap<Integer, Long>> branches = new TreeMap<>();

    final SortedMap<Integer, Histogram> receivers = new TreeMap<>();

    MethodRecords(List<Counts> variants, Dropped dropped) {
        for (Counts counts : variants) {
            entries = Unsigned.add(entries, counts.entries());
            addBranches(counts);
            addSites(counts, dropped);
        }
        branches.values().removeIf(targets -> targets.values().stream().allMatch(count -> count == 0));
    }

    boolean isEmpty() {
        return entries == 0 && branches.isEmpty() && receivers.isEmpty();
    }

    private void addBranches(Counts counts) {
        MethodShape shape = counts.shape();
        for (int i = 0; i < shape.edges().size(); i++) {
            Edge edge = shape.edges().get(i);
            Block from = shape.blocks().get(edge.from());
            if (from.exit() != Block.Exit.NEXT) {
                branches.computeIfAbsent(from.lastOffset(), unused -> new TreeMap<>())
                        .merge(shape.blocks().get(edge.to()).offset(), counts.edge(i), Unsigned::add);
            }
        }
    }

    private void addSites(Counts counts, Dropped dropped) {
        List<Site> sites = counts.shape().sites();
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            Histogram histogram = counts.site(i);
            if (site.kind() != SiteKind.RECEIVER) {
                dropped.tally(histogram.isEmpty() ? 0 : 1, site.kind().label() + " site", "");
                continue;
            }
            dropped.tally(histogram.other() == 0 ? 0 : 1, "site", " in part: the receivers counted as other");
            if (!histogram.values().isEmpty()) {
                receivers.merge(site.offset(), histogram, Histogram::plus);
            }
        }
    }
}
