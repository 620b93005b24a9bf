package dev.pgo.diff.work;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.Move;
import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.internal.work.Cost;
import dev.pgo.diff.internal.work.Jobs;
import dev.pgo.diff.internal.work.RunConditions;
import dev.pgo.diff.internal.work.Work;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the work and the allocated bytes changed from A to B, and where. Safe to share between threads. */
public final class WorkDiff {
    /** Smaller changes are what rounding leaves of equal work, as a fraction of the whole. */
    private static final double ROUNDING = 1e-12;

    private final Profile a;
    private final Profile b;
    private final Pairing pairing;
    private final Join join;
    private final @Nullable CannotTell conflict;
    private final List<Cost> costsA;
    private final List<Cost> costsB;
    private final @Nullable Growth total;
    private final @Nullable Growth allocation;
    private final @Nullable CannotTell whyNoTotal;
    private final @Nullable CannotTell whyNoAllocation;
    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private @Nullable List<WorkChange> changes;
    private @Nullable List<WorkChange> origins;

    /**
     * An amount per run, or per operation, in A and in B.
     *
     * @param interval Welch's interval for the ratio, on a log scale, with each profile as one observation. A side of one
     *     profile is taken to vary as the other does. There is none for one profile a side, or an amount of zero
     */
    public record Growth(double a, double b, Optional<Interval> interval) {
        /** Returns B over A: 1 if both are zero, and infinity if only A is. */
        public double ratio() {
            return a == b ? 1 : b / a;
        }
    }

    /**
     * One method's part in a change of work. Amounts are per run, or per operation.
     *
     * @param name its name in B, or in A if B lacks it
     * @param a its own work in A
     * @param b its own work in B
     * @param growth the work that it accounts for, which is negative if B does less
     * @param moved the methods that its code moved into or came from. Their work is counted here, and nowhere else
     * @param locator finds the {@link #place()}, which takes an alignment and so is left until it is asked for
     */
    public record WorkChange(
            String name, double a, double b, double growth, List<String> moved, Supplier<Place> locator) {
        /**
         * Where a method's change is largest.
         *
         * @param method the method that holds the place: the change's own, or one that its code moved into
         * @param line in B's source; 0 if unknown, or if B lacks the method
         * @param call the method called there, or empty if the change is in the method's own instructions
         * @param growth the part of the change that is at this place
         */
        public record Place(String method, String source, int line, String call, double growth) {}

        /** Works out where the change is largest. */
        public Place place() {
            return locator.get();
        }
    }

    /** Compares two profiles, each the sum of the profiles whose costs are given. Use {@code ProfileDiff.work()}. */
    public WorkDiff(Join join, List<Cost> costsA, List<Cost> costsB) {
        this.join = join;
        a = join.a().profile();
        b = join.b().profile();
        pairing = join.pairing();
        conflict = Work.canCount(a.header())
                ? new RunConditions(join, costsA, costsB).conflict().orElse(null)
                : null;
        this.costsA = counted(costsA);
        this.costsB = counted(costsB);
        whyNoTotal = missing(Cost::work, Work.canCount(a.header()) ? Reason.OLD_PROFILE : Reason.TOOLCHAIN);
        whyNoAllocation = missing(Cost::bytes, Work.canCount(a.header()) ? Reason.NO_MEMORY : Reason.TOOLCHAIN);
        total = whyNoTotal == null ? growth(Cost::work) : null;
        allocation = whyNoAllocation == null ? growth(Cost::bytes) : null;
    }

    /** Returns the work of each side, if the profiles count it. */
    public Optional<Growth> total() {
        return Optional.ofNullable(total);
    }

    /** Returns why there is no {@link #total()}, if there is none. */
    public Optional<CannotTell> whyNoTotal() {
        return Optional.ofNullable(whyNoTotal);
    }

    /** Returns the bytes that each side allocated on the heap, if the profiles count them. */
    public Optional<Growth> allocation() {
        return Optional.ofNullable(allocation);
    }

    /** Returns why there is no {@link #allocation()}, if there is none. */
    public Optional<CannotTell> whyNoAllocation() {
        return Optional.ofNullable(whyNoAllocation);
    }

    /** Returns why the amounts say nothing about the change of code: the runs ended differently, say, or had two JDKs. */
    public Optional<CannotTell> conflict() {
        return Optional.ofNullable(conflict);
    }

    /** Returns the method, as B names it, per whose entry all amounts are; if there is none, they are per run. */
    public Optional<String> operation() {
        return Optional.ofNullable(costsB.get(0).operation());
    }

    /** Returns how many operations, or else runs, A covers. */
    public double unitsA() {
        return Cost.units(costsA);
    }

    /** Returns how many operations, or else runs, B covers. */
    public double unitsB() {
        return Cost.units(costsB);
    }

    /** Returns how many operations one run of B did, to which a memory diff scales its amounts; 1 without any. */
    public double operationsPerRun() {
        return operation().isEmpty() || b.header().runs() == 0
                ? 1
                : unitsB() / b.header().runsWorth();
    }

    /** Returns whether work inside the JDK is counted. */
    public boolean countsJdk() {
        return b.header().jdk();
    }

    /**
     * Returns whether both sides seem to have done the same job, so that their amounts compare. There is no {@link
     * #conflict()}, and they are per operation, or
     * the phases are the same and the commands differ only in where the code is.
     */
    public boolean isSameJob() {
        return conflict == null
                && (operation().isPresent()
                        || Jobs.same(costsA.get(0).header(), costsB.get(0).header()));
    }

    /** Returns the methods whose own work changed, from the largest growth to the largest saving. */
    public synchronized List<WorkChange> changes() {
        if (changes == null) {
            if (total != null) {
                openAccounts();
            }
            changes = ranked(accounts.values().stream()
                    .distinct()
                    .map(account -> account.change(account.growth(), account::place))
                    .toList());
        }
        return changes;
    }

    /**
     * Returns the methods where the change starts, in the same order. A method that is merely entered more often hands
     * its growth to the callers that make those calls. It is an estimate: all calls of a method count as equally dear.
     */
    public synchronized List<WorkChange> origins() {
        if (origins == null) {
            origins = changes().isEmpty() ? List.of() : ranked(new Origins(accounts, a, b, pairing).changes());
        }
        return origins;
    }

    /** Returns the origin of the most growth, or of the most saving; nothing if the work is the same or unknown. */
    public Optional<WorkChange> largest() {
        double change = total().map(growth -> growth.ratio() - 1).orElse(0.0);
        return bySize(origins()).stream()
                .findFirst()
                .filter(first -> Math.abs(change) > ROUNDING && first.growth() * change > 0);
    }

    /** Returns the changes, or origins, by their size in either direction; the largest in the total's direction leads. */
    public List<WorkChange> bySize(List<WorkChange> list) {
        double sign = total != null && total.ratio() < 1 ? -1 : 1;
        List<WorkChange> sorted = new ArrayList<>(list);
        sorted.sort(Comparator.comparingDouble(change -> -Math.abs(change.growth())));
        sorted.stream().filter(change -> sign * change.growth() > 0).findFirst().ifPresent(first -> {
            sorted.remove(first);
            sorted.add(0, first);
        });
        return sorted;
    }

    private Growth growth(ToDoubleFunction<Cost> amount) {
        double inA = Cost.mean(costsA, amount);
        double inB = Cost.mean(costsB, amount);
        if (costsA.size() + costsB.size() == 2 || inA == 0 || inB == 0) {
            return new Growth(inA, inB, Optional.empty());
        }
        double ratio = inB / inA;
        double width = Math.exp(Welch.margin(
                Cost.relativeVariance(costsA, amount),
                costsA.size(),
                Cost.relativeVariance(costsB, amount),
                costsB.size()));
        return new Growth(inA, inB, Optional.of(new Interval(ratio, ratio / width, ratio * width)));
    }

    private List<WorkChange> ranked(List<WorkChange> all) {
        double least = total != null ? ROUNDING * (total.a() + total.b()) : 0;
        return all.stream()
                .filter(change -> Math.abs(change.growth()) > least)
                .sorted(Comparator.comparingDouble(WorkChange::growth)
                        .reversed()
                        .thenComparing(WorkChange::name))
                .toList();
    }

    private void openAccounts() {
        Map<String, String> hosts = new HashMap<>();
        for (Move move : join.moves().all()) {
            hosts.put(move.isExtracted() ? move.part() : pairing.nameInB(move.part()), move.host());
        }
        for (MethodProfile method : a.methods()) {
            String name = pairing.nameInB(method.name());
            account(name, hosts).a.add(method.counts(), !hosts.containsKey(name));
        }
        for (MethodProfile method : b.methods()) {
            account(method.name(), hosts).b.add(method.counts(), !hosts.containsKey(method.name()));
        }
    }

    private Account account(String name, Map<String, String> hosts) {
        String host = hosts.getOrDefault(name, name);
        Account account = accounts.computeIfAbsent(
                host,
                key -> new Account(
                        key,
                        new Account.Half(a.header(), Cost.units(costsA)),
                        new Account.Half(b.header(), Cost.units(costsB))));
        if (!host.equals(name)) {
            account.moved.add(name);
            accounts.put(name, account);
        }
        return account;
    }

    private static List<Cost> counted(List<Cost> costs) {
        List<Cost> counted = costs.stream().filter(cost -> !cost.empty()).toList();
        return counted.isEmpty() ? List.of(costs.get(0)) : counted;
    }

    private @Nullable CannotTell missing(ToDoubleFunction<Cost> amount, Reason ifUnknown) {
        List<Cost> all = new ArrayList<>(costsA);
        all.addAll(costsB);
        boolean jdk = all.stream().anyMatch(cost -> cost.header().jdk());
        for (Cost cost : all) {
            if (cost.empty() || Double.isNaN(amount.applyAsDouble(cost))) {
                return CannotTell.because(cost.empty() ? Reason.EMPTY : ifUnknown, cost.name());
            }
            if (jdk && !cost.header().jdk()) {
                return CannotTell.because(Reason.NO_JDK, cost.name());
            }
        }
        Set<String> skippedInA = new TreeSet<>();
        Set<String> skippedInB = new TreeSet<>();
        a.skipped().forEach(code -> skippedInA.add(code.name()));
        b.skipped().forEach(code -> skippedInB.add(code.name()));
        return Stream.concat(skippedInB.stream(), skippedInA.stream())
                .filter(name -> skippedInA.contains(name) != skippedInB.contains(name))
                .findFirst()
                .map(name -> CannotTell.because(Reason.SKIPPED, name))
                .orElse(null);
    }
}
