package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The overlap of each kind of site. A histogram's {@code other} counts as one more value. */
public final class SiteScores {
    private final Join join;
    private final Map<SiteKind, Sums> byKind = new EnumMap<>(SiteKind.class);

    private static final class Sums {
        double totalA;
        double totalB;
        // Each value adds to the side where its share is smaller. Sums of counts are exact where sums of shares are
        // not.
        double sharedA;
        double sharedB;

        void add(long a, long b) {
            double countA = Unsigned.toDouble(a);
            double countB = Unsigned.toDouble(b);
            if (countA / totalA <= countB / totalB) {
                sharedA += countA;
            } else {
                sharedB += countB;
            }
        }

        double overlap() {
            return totalA == 0 || totalB == 0 ? 0 : Math.min(1, sharedA / totalA + sharedB / totalB);
        }
    }

    private SiteScores(Join join) {
        this.join = join;
    }

    public static Map<SiteKind, Double> overlaps(Join join, boolean aligned) {
        if (!join.a().hasSites() && !join.b().hasSites()) {
            return Map.of();
        }
        SiteScores scores = new SiteScores(join);
        for (int method = 0; method < join.a().size(); method++) {
            scores.addTotals(join.a(), method, true);
        }
        for (int method = 0; method < join.b().size(); method++) {
            scores.addTotals(join.b(), method, false);
        }
        for (int row = 0; row < join.rows() && !scores.byKind.isEmpty(); row++) {
            if (join.status(row) == Status.MATCHED) {
                scores.addShared(join.inA(row), join.inB(row), null);
            } else if (aligned && join.isPair(row) && join.shareA(row) > 0 && join.shareB(row) > 0) {
                scores.addShared(join.inA(row), join.inB(row), join.alignment(row));
            }
        }
        scores.addWithoutCounters();
        Map<SiteKind, Double> overlaps = new EnumMap<>(SiteKind.class);
        for (Map.Entry<SiteKind, Sums> kind : scores.byKind.entrySet()) {
            overlaps.put(kind.getKey(), kind.getValue().overlap());
        }
        if (join.a().header().memory() != join.b().header().memory()) {
            overlaps.remove(SiteKind.ALLOCATION);
            overlaps.remove(SiteKind.NATIVE);
        }
        // Work is an amount, and has its own comparison.
        overlaps.remove(SiteKind.WORK);
        overlaps.remove(SiteKind.OPAQUE);
        return Collections.unmodifiableMap(overlaps);
    }

    /** Records without counters are no rows of the join, yet .NET's have sites. Those pair by name and schema. */
    private void addWithoutCounters() {
        MethodTable b = join.b();
        for (int method = 0; method < join.a().size(); method++) {
            MethodShape shape = join.a().shape(method);
            int first = shape.counterCount() == 0 && !shape.sites().isEmpty() ? b.find(shape.name()) : -1;
            for (int j = first; j >= 0 && j < b.size() && b.shape(j).name().equals(shape.name()); j++) {
                if (b.shape(j).counterCount() == 0 && b.shape(j).schema() == shape.schema()) {
                    addShared(method, j, null);
                }
            }
        }
    }

    private void addTotals(MethodTable table, int method, boolean isA) {
        List<Site> sites = table.shape(method).sites();
        for (int i = 0; i < sites.size(); i++) {
            double total = Unsigned.toDouble(table.site(method, i).total());
            if (total > 0) {
                Sums sums = sums(sites.get(i).kind());
                sums.totalA += isA ? total : 0;
                sums.totalB += isA ? 0 : total;
            }
        }
    }

    private void addShared(int methodA, int methodB, @Nullable Alignment alignment) {
        List<Site> sitesA = join.a().shape(methodA).sites();
        List<Site> sitesB = join.b().shape(methodB).sites();
        for (int i = 0; i < sitesA.size(); i++) {
            Histogram seen = join.a().site(methodA, i);
            int j = seen.isEmpty()
                    ? -1
                    : alignment != null ? alignment.site(i) : Collections.binarySearch(sitesB, sitesA.get(i));
            if (j >= 0) {
                addShared(
                        sums(sitesA.get(i).kind()),
                        join.pairing().inB(seen),
                        join.b().site(methodB, j));
            }
        }
    }

    private static void addShared(Sums sums, Histogram a, Histogram b) {
        sums.add(a.other(), b.other());
        for (Histogram.Value value : a.values()) {
            int at = Collections.binarySearch(b.values(), value);
            if (at >= 0) {
                sums.add(value.count(), b.values().get(at).count());
            }
        }
    }

    private Sums sums(SiteKind kind) {
        Sums sums = byKind.get(kind);
        if (sums == null) {
            sums = new Sums();
            byKind.put(kind, sums);
        }
        return sums;
    }
}
