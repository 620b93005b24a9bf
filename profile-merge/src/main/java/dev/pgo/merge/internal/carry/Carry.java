package dev.pgo.merge.internal.carry;

import dev.pgo.diff.match.Pairing;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.sum.ProfileSum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds the sums of builds, newest first, on the newest code of each method. */
public final class Carry {
    /**
     * The blend and what carrying did. Shares are of all counts that were given.
     *
     * @param edited methods whose older records had counts to carry
     * @param added methods that ran and that an older build lacked
     * @param undecided methods that keep several schemas
     */
    public record Result(
            Profile profile, int edited, double carried, double dropped, int added, List<String> undecided) {}

    private final Predicate<String> isGone;
    private final Ledger ledger = new Ledger();
    // For each method, the counts of the builds that could not have run it.
    private final Map<MethodShape, Double> missed = new TreeMap<>();
    private @Nullable Profile newest;
    private @Nullable Profile sum;
    private double total;

    /** Takes what tells the names that the newest day is known to lack. */
    public Carry(Predicate<String> isGone) {
        this.isGone = isGone;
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
        sum = Rivals.settle(sum, build, ledger);
        List<MethodShape> older = shapes(build);
        List<MethodShape> newer = shapes(sum);
        Pairing pairing = Pairing.of(older, newer);
        if (build.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)) {
            AddedCode.find(older, newer, pairing).forEach(shape -> missed.merge(shape, own, Double::sum));
        }
        for (int j = 0; j < newer.size(); j++) {
            if (pairing.isReplacement(j)) {
                missed.merge(newer.get(j), own, Double::sum);
            }
        }
        double lostBefore = ledger.lost();
        ProfileSum both = new ProfileSum();
        both.addSum(sum, 1, 1);
        for (Profile moved : new BuildCarrier(build, sum, ledger).carry(pairing, isGone)) {
            both.addSum(moved, 1, 0);
        }
        long samples = sum.header().samples() + build.header().samples();
        sum = both.finish(build.header().toBuilder().samples(samples).build());
        return ledger.lost() - lostBefore;
    }

    /**
     * Returns the result.
     *
     * @param unit what one count was worth in the builds
     */
    public Result finish(Header header, double unit) {
        Profile blend = Objects.requireNonNull(sum);
        Undilution undilution = new Undilution();
        for (MethodProfile method : blend.methods()) {
            Double without = missed.get(method.shape());
            if (without != null && without < total && method.counts().total() > 0) {
                undilution.add(method, total / (total - without));
            }
        }
        Map<String, Double> factors = undilution.factors(Objects.requireNonNull(newest), blend);
        if (!factors.isEmpty() || unit != 1) {
            List<MethodProfile> methods = blend.methods().stream()
                    .map(method -> scaled(method, factors.getOrDefault(method.name(), 1.0)))
                    .toList();
            ProfileSum rounded = new ProfileSum();
            rounded.addSum(Profile.of(blend.header(), methods, blend.skipped()), 1 / unit, 0);
            blend = rounded.finish(header);
        }
        return new Result(
                blend.withHeader(header),
                ledger.methods(),
                ledger.carried() / total,
                ledger.dropped() / total,
                factors.size(),
                Rivals.names(blend));
    }

    private static List<MethodShape> shapes(Profile profile) {
        return profile.methods().stream().map(MethodProfile::shape).toList();
    }

    private static MethodProfile scaled(MethodProfile method, double factor) {
        if (factor == 1) {
            return method;
        }
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : method.layers()) {
            long[] values = layer.values();
            for (int i = 0; i < values.length; i++) {
                values[i] = Unsigned.scaled(values[i], factor);
            }
            layers.add(Counts.of(
                    layer.shape(),
                    values,
                    layer.sites().stream().map(site -> site.scaled(factor)).toList()));
        }
        return new MethodProfile(layers);
    }
}
