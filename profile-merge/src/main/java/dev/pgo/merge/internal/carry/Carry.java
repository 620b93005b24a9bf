package dev.pgo.merge.internal.carry;

import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds the sums of one program's builds, newest first, on the newest code of each method. */
public final class Carry {
    /**
     * The sum.
     *
     * @param added how many methods were scaled up because an older build lacked them
     */
    public record Result(Profile profile, int added) {}

    private final Predicate<String> isGone;
    private final boolean newInFull;
    private final Ledger ledger;

    // For each method, the factor that makes up for the builds that could not have run it.
    private final Map<MethodShape, Double> missed = new TreeMap<>();

    private @Nullable Profile newest;
    private @Nullable Profile sum;
    private double total;

    /**
     * Starts with no build.
     *
     * @param isGone tells the names that the newest day is known to lack
     * @param newInFull whether a method that only newer builds list is scaled up, even where no call shows that it is new.
     *     A hold needs that, to publish it once
     */
    public Carry(Predicate<String> isGone, boolean newInFull, Ledger ledger) {
        this.isGone = isGone;
        this.newInFull = newInFull;
        this.ledger = ledger;
    }

    /**
     * Adds a build, or one day of it. Its header must list the phases of all builds so far.
     *
     * @return its counts that found no place in the newest code
     */
    public double addOlder(Profile build) {
        double own = build.total();
        total += own;
        if (sum == null) {
            newest = build;
            sum = build;
            return 0;
        }
        List<MethodShape> older = build.shapes();
        List<MethodShape> newer = sum.shapes();
        Pairing pairing = Pairing.of(build, sum);
        Toolchain toolchain = build.header().toolchain();
        boolean wholeClasses = toolchain.has(Trait.LISTS_WHOLE_CLASSES);
        Set<MethodShape> added = new TreeSet<>(wholeClasses ? AddedCode.find(older, newer, pairing) : List.of());
        boolean unpairedIsNew = newInFull && !wholeClasses && !toolchain.sampled();
        double commonBefore = 0;
        double commonAdded = 0;
        for (int j = 0; j < newer.size(); j++) {
            boolean paired = pairing.inA(j) != Pairing.NONE;
            if (paired && BuildCarrier.canCarry(toolchain, older.get(pairing.inA(j)), newer.get(j))) {
                commonBefore += sum.methods().get(j).counts().total();
                commonAdded += build.methods().get(pairing.inA(j)).counts().total();
            } else if (paired || unpairedIsNew || newer.get(j).code() != null || pairing.isReplacement(j)) {
                added.add(newer.get(j));
            }
        }
        // Without calls to go by, a new method grows as the methods that both builds have.
        double growth = wholeClasses || commonBefore == 0 ? total / (total - own) : 1 + commonAdded / commonBefore;
        List<MethodProfile> fill = toolchain.has(Trait.WHOLE_MULTIPLES) ? fillIn(added, sum, growth) : List.of();
        added.forEach(shape -> missed.merge(shape, growth, (a, b) -> a * b));
        double lostBefore = ledger.lost();
        ProfileSum both = new ProfileSum();
        both.addSum(sum, 1, 1);
        both.addSum(sum.withMethods(fill), 1, 1);
        for (Profile moved : new BuildCarrier(build, sum, ledger).carry(pairing, isGone)) {
            both.addSum(moved, 1, 0);
        }
        long samples = sum.header().samples() + build.header().samples();
        sum = both.finish(build.header().toBuilder().samples(samples).build());
        return ledger.lost() - lostBefore;
    }

    /**
     * Takes out the methods that the newest day ran, and returns what makes them grow. A sum of two days has no whole
     * multiple near 1.5, but one more day's worth can be added to it.
     */
    private List<MethodProfile> fillIn(Set<MethodShape> added, Profile soFar, double growth) {
        List<MethodProfile> fill = new ArrayList<>();
        for (MethodProfile method : Objects.requireNonNull(newest).methods()) {
            double own = method.counts().total();
            int at = Collections.binarySearch(soFar.methods(), method);
            if (own > 0 && growth > 1 && added.remove(method.shape())) {
                fill.add(method.scaled(
                        (growth - 1) * soFar.methods().get(at).counts().total() / own));
            }
        }
        return fill;
    }

    /** Returns the sum of at least one build. */
    public Result finish() {
        Profile blend = Objects.requireNonNull(sum);
        AddedMethods added = new AddedMethods();
        for (MethodProfile method : missed.isEmpty() ? List.<MethodProfile>of() : blend.methods()) {
            Double factor = missed.get(method.shape());
            if (factor != null && Double.isFinite(factor) && method.counts().total() > 0) {
                added.add(method, factor);
            }
        }
        Map<String, Double> factors = added.factors(Objects.requireNonNull(newest), blend);
        return new Result(
                factors.isEmpty()
                        ? blend
                        : blend.map(method -> missed.containsKey(method.shape())
                                ? method.scaled(factors.getOrDefault(method.name(), 1.0))
                                : method),
                factors.size());
    }
}
