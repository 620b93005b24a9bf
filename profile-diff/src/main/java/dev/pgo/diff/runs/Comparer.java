package dev.pgo.diff.runs;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.internal.select.Operations;
import dev.pgo.diff.internal.select.Selection;
import dev.pgo.diff.internal.tests.TestComparison;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link SetComparison}. Instances are immutable.
 *
 * <pre>{@code
 * new Comparer().per("Checkout.charge").compare("main", runsA, "branch", runsB)
 * }</pre>
 */
public final class Comparer {
    private final List<String> included;
    private final @Nullable String operation;

    /** Makes a comparer that looks at all code, and gives amounts per run. */
    public Comparer() {
        this(List.of(), null);
    }

    private Comparer(List<String> included, @Nullable String operation) {
        this.included = included;
        this.operation = operation;
    }

    /** Returns a comparer that looks only at the methods and classes that match, or at all if there is no pattern. */
    public Comparer including(List<String> patterns) {
        return new Comparer(List.copyOf(patterns), operation);
    }

    /** Returns a comparer that gives amounts per entry of one method. It need not be included, and may be renamed. */
    public Comparer per(String method) {
        return new Comparer(included, method);
    }

    /**
     * Compares two sets of one or more runs, each under the name that reports give it. Equal inputs give equal results.
     *
     * @throws ProfileException if a run is bad, they are of several toolchains, or a pattern names nothing
     */
    public SetComparison compare(String nameA, List<ProfileSource> a, String nameB, List<ProfileSource> b) {
        List<ProfileSource> runsA;
        List<ProfileSource> runsB;
        try (var sides = new ReadAhead<>(List.of(a, b), 2, Comparer::held)) {
            runsA = sides.next();
            runsB = sides.next();
        }
        List<String> per = operation == null ? null : operations(operation, nameA, runsA, nameB, runsB);
        Selection selection = included.isEmpty() ? null : new Selection(included);
        RunSet before = new RunSet(nameA, runsA, selection, per == null ? null : per.get(0));
        RunSet after = new RunSet(nameB, runsB, selection, per == null ? null : per.get(1));
        Optional.ofNullable(selection).flatMap(Selection::unused).ifPresent(pattern -> {
            throw new ProfileException(
                    "no method of " + nameA + " or " + nameB + " matches '" + pattern + "'",
                    "Give a package, class or method, as in 'com.acme.*', Cart or Cart.total.");
        });
        TestComparison tests = null;
        // An operation asks for the whole profile's work.
        if (per == null && before.hasTests() && after.hasTests()) {
            tests = selection == null
                    ? new TestComparison(nameA, before.pooled.read(), nameB, after.pooled.read(), method -> true)
                    : new TestComparison(nameA, ArmOrder.sum(runsA), nameB, ArmOrder.sum(runsB), selection::has);
        }
        return SetComparison.of(before, after, tests);
    }

    /** A side of one run is read once. */
    private static List<ProfileSource> held(List<ProfileSource> runs) {
        return runs.size() == 1
                ? List.of(ProfileSource.of(runs.get(0).name(), runs.get(0).read()))
                : runs;
    }

    /** Returns the operation's method in A and in B. A side without a match takes the partner of the other's. */
    private static List<String> operations(
            String pattern, String nameA, List<ProfileSource> runsA, String nameB, List<ProfileSource> runsB) {
        Profile a = sum(runsA);
        Profile b = sum(runsB);
        HeaderSum.requireComparable(nameA, a.header(), nameB, b.header());
        boolean inA = !Operations.candidates(a, pattern).isEmpty();
        if (inA != !Operations.candidates(b, pattern).isEmpty()) {
            String known = inA ? Operations.find(nameA, a, pattern) : Operations.find(nameB, b, pattern);
            for (MethodChange change : ProfileDiff.of(a, b).methods()) {
                MethodProfile before = change.a();
                MethodProfile after = change.b();
                if (before != null
                        && after != null
                        && (inA ? before : after).name().equals(known)
                        && before.counts().entries() != 0
                        && after.counts().entries() != 0) {
                    return List.of(before.name(), after.name());
                }
            }
        }
        return List.of(Operations.find(nameA, a, pattern), Operations.find(nameB, b, pattern));
    }

    private static Profile sum(List<ProfileSource> runs) {
        Profile sum = ArmOrder.sum(runs);
        if (sum.header().memory()) {
            Operations.requireMemory(runs);
        }
        return sum;
    }
}
