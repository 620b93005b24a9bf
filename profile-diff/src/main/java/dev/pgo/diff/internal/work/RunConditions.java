package dev.pgo.diff.internal.work;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks that two sides ran under conditions that let their amounts of work or bytes be compared. */
public final class RunConditions {
    /** Windows that are meant to be alike still differ a little in length and in load. */
    private static final double SLACK = 1.05;

    /** A run that failed, and did less than this part of the other side's work, is taken to have stopped early. */
    private static final double MOST_OF_THE_JOB = 0.5;

    private static final Ending SUCCESS = new Ending(Ending.Kind.EXITED, 0);

    private final Join join;
    private final List<Cost> a;
    private final List<Cost> b;
    private final List<Cost> runs;
    private final boolean perRun;

    /** Takes the two sums, and what each of their runs cost. */
    public RunConditions(Join join, List<Cost> a, List<Cost> b) {
        this.join = join;
        this.a = a;
        this.b = b;
        runs = Stream.concat(a.stream(), b.stream()).toList();
        perRun = b.get(0).operation() == null;
    }

    /** Returns the first thing that keeps the amounts from being compared. */
    public Optional<CannotTell> conflict() {
        return tests().or(this::endings).or(this::jdks).or(this::windows);
    }

    /** A run with {@code --tests} leaves out the build tool and the test framework, which one without it counts. */
    private Optional<CannotTell> tests() {
        return runs.stream()
                .filter(run -> !TestLog.isIn(run.header()))
                .findFirst()
                .filter(without -> runs.stream().anyMatch(run -> TestLog.isIn(run.header())))
                .map(without -> CannotTell.because(Reason.NO_TESTS, without.name()));
    }

    /** Returns whether runs ended differently, or too early. One that stores no ending is taken to have succeeded. */
    public Optional<CannotTell> endings() {
        return firstConflict(
                        Reason.ENDED_DIFFERENTLY,
                        run -> run.endings().isEmpty() ? List.of(SUCCESS) : run.endings(),
                        Ending::equals)
                .or(this::endedEarly);
    }

    /** Returns whether runs had different JDKs. Format 1.1 stores only "17" of "17.0.15". */
    public Optional<CannotTell> jdks() {
        return firstConflict(
                Reason.OTHER_JDK, Conditions::jdks, (x, y) -> x.equals(y) || isFeatureOf(x, y) || isFeatureOf(y, x));
    }

    private static boolean isFeatureOf(String feature, String release) {
        return !feature.contains(".") && release.startsWith(feature + '.');
    }

    /** Two equal statuses may still be a failed test on one side, and a crash at start-up on the other. */
    private Optional<CannotTell> endedEarly() {
        List<Cost> lesser = work(a) < work(b) ? a : b;
        Conditions conditions = Conditions.of(lesser.get(0).header());
        boolean small = Math.min(work(a), work(b)) < MOST_OF_THE_JOB * Math.max(work(a), work(b));
        boolean early = conditions.endings().stream()
                .anyMatch(ending -> ending.kind() == Ending.Kind.UNFINISHED || (small && !ending.succeeded()));
        return perRun && early
                ? Optional.of(new CannotTell(
                        Reason.ENDED_EARLY, List.of(lesser.get(0).name()), Double.NaN, List.of(conditions)))
                : Optional.empty();
    }

    private static double work(List<Cost> side) {
        return side.stream().mapToDouble(Cost::work).sum() / Cost.units(side);
    }

    /** The work in a stretch of time follows its length and its traffic. Amounts per operation follow neither. */
    private Optional<CannotTell> windows() {
        if (!perRun || runs.stream().noneMatch(run -> Jobs.isExcerpt(run.header()))) {
            return Optional.empty();
        }
        for (Cost run : runs) {
            if (Jobs.isExcerpt(run.header()) != Jobs.isExcerpt(runs.get(0).header())) {
                return Optional.of(conflict(Reason.OTHER_LENGTH, runs.get(0), run));
            }
        }
        return firstConflict(Reason.OTHER_LENGTH, Conditions::lengths, RunConditions::areAlike)
                .or(this::loads);
    }

    private static boolean areAlike(Duration x, Duration y) {
        return areAlike((double) x.toMillis(), (double) y.toMillis());
    }

    private static boolean areAlike(double x, double y) {
        return Math.max(x, y) <= SLACK * Math.min(x, y);
    }

    /** A busy service that got slower does the same work in a window as before, but serves fewer requests in it. */
    private Optional<CannotTell> loads() {
        Scale scale = new Scale(join.a().profile(), join.b().profile());
        for (int row = 0; row < join.rows(); row++) {
            scale.add(join.a().total(join.inA(row)), join.b().total(join.inB(row)));
        }
        double load = scale.factor() * Cost.units(a) / Cost.units(b);
        return areAlike(load, 1)
                ? Optional.empty()
                : Optional.of(CannotTell.because(
                        Reason.OTHER_LOAD, load, a.get(0).name(), b.get(0).name()));
    }

    /** A merged profile has the values of all its runs, and so can conflict with itself. */
    private <T> Optional<CannotTell> firstConflict(
            Reason reason, Function<Conditions, List<T>> values, BiPredicate<T, T> agree) {
        List<T> seen = new ArrayList<>();
        List<Cost> seenIn = new ArrayList<>();
        for (Cost run : runs) {
            for (T value : values.apply(Conditions.of(run.header()))) {
                for (int i = 0; i < seen.size(); i++) {
                    if (!agree.test(seen.get(i), value)) {
                        return Optional.of(conflict(reason, seenIn.get(i), run));
                    }
                }
                if (!seen.contains(value)) {
                    seen.add(value);
                    seenIn.add(run);
                }
            }
        }
        return Optional.empty();
    }

    private static CannotTell conflict(Reason reason, Cost first, Cost second) {
        return new CannotTell(
                reason,
                List.of(first.name(), second.name()),
                Double.NaN,
                List.of(Conditions.of(first.header()), Conditions.of(second.header())));
    }
}
