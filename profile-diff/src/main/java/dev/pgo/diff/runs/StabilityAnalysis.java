package dev.pgo.diff.runs;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.noise.BrokenRun;
import dev.pgo.diff.internal.noise.Columns;
import dev.pgo.diff.internal.noise.OutlierRule;
import dev.pgo.diff.internal.noise.Row;
import dev.pgo.diff.internal.noise.Spacing;
import dev.pgo.diff.internal.noise.TypicalRun;
import dev.pgo.diff.internal.score.Ranking;
import dev.pgo.diff.runs.Stability.OddMethod;
import dev.pgo.diff.runs.Stability.Outlier;
import dev.pgo.diff.runs.Stability.Run;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** Learns what is typical from a sample of the runs, which it holds, and then measures every run against that. */
final class StabilityAnalysis {
    private static final int MAX_SAMPLE = 100;
    private static final int MIN_SAMPLE = 12;

    /** The sample is cut down, though not below its minimum, to hold no more than this many shares: 128 MiB. */
    private static final int MAX_SHARES = 1 << 24;

    /** How many of the farthest runs outside the sample the matrix adds. */
    private static final int FARTHEST = 12;

    private static final int NAMED_IN_CRASH = 5;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Measured(@Nullable Counts[] found, Row row, List<Flip> flips) {}

    private final List<Survey.Entry> entries;
    private final Columns columns;
    private final SortedMap<Integer, Row> sample = new TreeMap<>();
    private final TypicalRun typical;
    private final double usualTotal;
    private final @Nullable OutlierRule outlierRule;

    StabilityAnalysis(Survey survey) {
        entries = survey.runs();
        List<Integer> withCounts = IntStream.range(0, entries.size())
                .filter(run -> !entries.get(run).isEmpty())
                .boxed()
                .toList();
        if (withCounts.size() < 2) {
            throw tooFew(survey);
        }
        columns = new Columns(survey.pooled());
        int size = Math.max(MIN_SAMPLE, Math.min(MAX_SAMPLE, MAX_SHARES / columns.width()));
        List<Integer> chosen = Spacing.evenly(withCounts, size);
        try (var ahead = new ReadAhead<>(chosen, 2, this::readRow)) {
            chosen.forEach(run -> sample.put(run, ahead.next()));
        }
        List<Row> rows = List.copyOf(sample.values());
        usualTotal = new Median().evaluate(rows.stream().mapToDouble(Row::total).toArray());
        typical = new TypicalRun(columns, rows);
        outlierRule = withCounts.size() < Stability.MIN_RUNS_FOR_OUTLIERS
                ? null
                : OutlierRule.of(typical, rows, withCounts.size());
    }

    private static ProfileException tooFew(Survey survey) {
        List<String> empty = survey.emptyNames();
        String problem = empty.isEmpty()
                ? survey.runs().get(0).source().name() + ": one profile has no spread to measure"
                : empty.get(0) + ": it has no counts, and fewer than two of the runs have any";
        return new ProfileException(
                problem, "Give two or more runs of one workload; pgo collect --repeat N takes them.");
    }

    Stability result() {
        Profile nearest =
                read(Collections.min(sample.entrySet(), Comparator.comparingDouble(run -> distance(run.getValue())))
                        .getKey());
        MethodVariation methods = new MethodVariation(columns, columns.find(nearest));
        DecisionVariation decisions = new DecisionVariation();
        List<Run> runs = new ArrayList<>();
        List<Outlier> outliers = new ArrayList<>();
        try (var ahead =
                new ReadAhead<>(entries, 2, entry -> measure(entry.source().read(), nearest))) {
            for (Survey.Entry entry : entries) {
                int index = runs.size();
                String name = entry.source().name();
                Measured run = ahead.next();
                runs.add(new Run(name, entry.time(), run.row.total(), distance(run.row)));
                if (entry.isEmpty()) {
                    outliers.add(new Outlier(index, name, 1, List.of()));
                    continue;
                }
                double[] deviations = typical.deviations(run.row);
                methods.add(run.found, run.row, deviations);
                decisions.add(run.flips);
                List<OddMethod> odd = oddMethods(index, run.row, deviations);
                if (!odd.isEmpty()) {
                    outliers.add(new Outlier(index, name, distance(run.row), odd));
                }
            }
        }
        Overlaps overlaps = new Overlaps(sampleAndFarthest(runs));
        Stability.Matrix matrix = overlaps.toMatrix();
        return new Stability(
                runs,
                methods.identical() && entries.stream().noneMatch(Survey.Entry::isEmpty),
                overlaps.among(matrix.runs()).min().orElseThrow(),
                new Median().evaluate(overlaps.among(sample.keySet()).toArray()),
                matrix,
                methods.unstable(),
                decisions.unstable(),
                outliers);
    }

    /**
     * The reference for decisions is a real run and not the sum, in which a branch that goes 9:1 and 1:9 by turns would
     * look like an even one.
     */
    private Measured measure(Profile run, Profile reference) {
        @Nullable Counts[] found = columns.find(run);
        return new Measured(
                found, columns.row(found), ProfileDiff.of(reference, run).flipsThatMatter());
    }

    private List<OddMethod> oddMethods(int run, Row row, double[] deviations) {
        int[] odd = outlierRule == null ? new int[0] : outlierRule.oddMethods(deviations, run == sample.firstKey());
        // Where the other runs differ widely, a crash is within their spread.
        if (odd.length == 0 && row.total() < BrokenRun.SMALL * usualTotal && 1 - distance(row) < BrokenRun.SAME_SHAPE) {
            Ranking farthest = new Ranking(deviations);
            odd = IntStream.range(0, Math.min(NAMED_IN_CRASH, farthest.size()))
                    .map(farthest::get)
                    .toArray();
        }
        return IntStream.of(odd)
                .mapToObj(method -> {
                    MethodShape shape = columns.shape(method);
                    return new OddMethod(
                            shape.name(),
                            shape.source(),
                            shape.line(),
                            deviations[method],
                            row.share(columns, method),
                            typical.share(method));
                })
                .toList();
    }

    private SortedMap<Integer, Row> sampleAndFarthest(List<Run> runs) {
        SortedMap<Integer, Row> rows = new TreeMap<>(sample);
        IntStream.range(0, runs.size())
                .filter(run -> !sample.containsKey(run))
                .boxed()
                .sorted(Comparator.comparingDouble(run -> -runs.get(run).distance()))
                .limit(FARTHEST)
                .forEach(run -> rows.put(run, readRow(run)));
        return rows;
    }

    private double distance(Row row) {
        return row.distance(typical.row());
    }

    private Row readRow(int run) {
        return columns.row(columns.find(read(run)));
    }

    private Profile read(int run) {
        return entries.get(run).source().read();
    }
}
