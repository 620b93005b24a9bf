package dev.pgo.diff.internal.noise;

import dev.pgo.diff.internal.score.Ranking;
import dev.pgo.diff.internal.stats.WeightedMedian;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Undoes dilution. When one method does more work, the share of every other falls although none of them changed.
 * Multiplying a run's shares by its factor lines the bulk of its methods up with those of the other runs, so that only
 * the methods that changed stand out.
 *
 * <p>The factor is a weighted median: each method that ran in all runs votes for the factor that would line it up. But
 * the bulk may be what changed. So if it jumps between two groups of runs while a fair part of the program keeps its
 * raw counts, the factor lines up the raw counts.
 */
final class RunScale {
    /** One dominant method must not outvote the rest: it may be the one that changed. */
    private static final double MAX_WEIGHT = 0.05;

    /** The vote for comparing raw counts, which settles ties in programs of very few methods. */
    private static final double RAW_WEIGHT = MAX_WEIGHT / 2;

    /** The share of the counts that must stay level for a jump in the rest to be a change, and not a longer run. */
    private static final double LEVEL_SHARE = 0.05;

    /** More methods than this would not line runs up any better. */
    private static final int MOST_VOTERS = 10_000;

    private record Vote(double factor, double weight) {}

    private final Columns columns;
    private final double[] meanShares;
    private final int[] voters;
    private final double meanShareOfOneCount;
    private final boolean raw;

    /** Takes the reference from rows that all have counts. It does not depend on which set a row belongs to. */
    RunScale(Columns columns, List<Row> rows) {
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
        Ranking largest = new Ranking(meanShares);
        voters = IntStream.range(0, Math.min(MOST_VOTERS, largest.size()))
                .map(largest::get)
                .sorted()
                .toArray();
        meanShareOfOneCount = rows.stream().mapToDouble(row -> 1 / row.total).sum() / rows.size();
        double jump = jump(rows);
        raw = jump > 0 && levelShare(rows, jump / 4) >= LEVEL_SHARE;
    }

    double factor(Row row) {
        return raw ? rawFactor(row) : votedFactor(row);
    }

    /** Returns the logarithm of the widest step in the bulk's raw counts, if it is over half their range; else 0. */
    private double jump(List<Row> rows) {
        double[] sizes = rows.stream()
                .mapToDouble(row -> Math.log(rawFactor(row) / votedFactor(row)))
                .sorted()
                .toArray();
        double widest = 0;
        for (int i = 1; i < sizes.length; i++) {
            widest = Math.max(widest, sizes[i] - sizes[i - 1]);
        }
        return 2 * widest > sizes[sizes.length - 1] - sizes[0] ? widest : 0;
    }

    private double levelShare(List<Row> rows, double tolerance) {
        double level = 0;
        for (int method = 0; method < meanShares.length; method++) {
            DoubleSummaryStatistics counts = new DoubleSummaryStatistics();
            for (Row row : rows) {
                counts.accept(columns.sum(row.shares, method) * row.total);
            }
            level += counts.getMax() < counts.getMin() * Math.exp(tolerance) ? meanShares[method] : 0;
        }
        return level;
    }

    private double rawFactor(Row row) {
        return meanShareOfOneCount * row.total;
    }

    private double votedFactor(Row row) {
        List<Vote> votes = new ArrayList<>();
        votes.add(new Vote(rawFactor(row), RAW_WEIGHT));
        for (int method : voters) {
            double share = columns.sum(row.shares, method);
            if (share > 0) {
                votes.add(new Vote(meanShares[method] / share, Math.min(meanShares[method], MAX_WEIGHT)));
            }
        }
        return WeightedMedian.of(votes, Vote::factor, Vote::weight);
    }
}
