package dev.pgo.diff.internal.spread;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Undoes dilution. When one method does more work, the share of every other falls although none of them changed.
 * Multiplying a run's shares by its factor lines the bulk of its methods up with those of the other runs, so that only
 * the methods that changed stand out.
 *
 * <p>The factor is a weighted median: each method that ran in all runs votes for the factor that would line it up.
 */
final class Scale {
    /** One dominant method must not outvote the rest: it may be the one that changed. */
    private static final double MAX_WEIGHT = 0.05;

    /** The vote for comparing raw counts, which settles ties in programs of very few methods. */
    private static final double RAW_WEIGHT = MAX_WEIGHT / 2;

    private record Vote(double factor, double weight) {}

    private final Columns columns;
    private final double[] meanShares;
    private final double meanShareOfOneCount;

    /** Takes the reference from rows that all have counts. It does not depend on which set a row belongs to. */
    Scale(Columns columns, List<Row> rows) {
        this.columns = columns;
        meanShares = new double[columns.methodCount()];
        for (int method = 0; method < meanShares.length; method++) {
            for (Row row : rows) {
                double share = columns.sum(row.shares, method);
                if (share == 0) {
                    meanShares[method] = 0;
                    break;
                }
                meanShares[method] += share / rows.size();
            }
        }
        meanShareOfOneCount = rows.stream().mapToDouble(row -> 1 / row.total).sum() / rows.size();
    }

    double factor(Row row) {
        List<Vote> votes = new ArrayList<>();
        votes.add(new Vote(meanShareOfOneCount * row.total, RAW_WEIGHT));
        for (int method = 0; method < meanShares.length; method++) {
            double share = columns.sum(row.shares, method);
            if (share > 0 && meanShares[method] > 0) {
                votes.add(new Vote(meanShares[method] / share, Math.min(meanShares[method], MAX_WEIGHT)));
            }
        }
        votes.sort(Comparator.comparingDouble(Vote::factor));
        double remaining = votes.stream().mapToDouble(Vote::weight).sum() / 2;
        int at = 0;
        while (at < votes.size() - 1 && remaining > votes.get(at).weight) {
            remaining -= votes.get(at++).weight;
        }
        return votes.get(at).factor;
    }
}
