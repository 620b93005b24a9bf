package dev.pgo.diff.runs;

import dev.pgo.diff.internal.select.Operations;
import dev.pgo.diff.internal.select.Selection;
import dev.pgo.diff.internal.work.Cost;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One side of a comparison, after its first reading. */
final class RunSet {
    final int files;
    final Survey survey;
    final ProfileSource pooled;
    final List<Cost> costs;
    final List<Mixture> mixtures;

    RunSet(String name, List<ProfileSource> runs, @Nullable Selection selection, @Nullable String operation) {
        files = runs.size();
        Cost[] measured = new Cost[files];
        List<ProfileSource> taps = new ArrayList<>();
        for (ProfileSource run : runs) {
            int index = taps.size();
            taps.add(run.map(whole -> {
                Profile part = selection == null ? whole : selection.of(whole);
                if (measured[index] == null) {
                    measured[index] = operation == null
                            ? Cost.of(run.name(), part)
                            : Cost.of(run.name(), part, operation, Operations.entries(whole, operation));
                }
                return part;
            }));
        }
        Mixture.Watch watch = new Mixture.Watch(taps);
        survey = Survey.of(watch.sources());
        pooled = ProfileSource.of(name, survey.pooled());
        costs = List.of(measured);
        mixtures = watch.found();
    }

    boolean hasTests() {
        return costs.stream().allMatch(run -> TestLog.isIn(run.header()));
    }
}
