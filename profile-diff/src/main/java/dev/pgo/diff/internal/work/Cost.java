package dev.pgo.diff.internal.work;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The work and the allocated bytes of one profile.
 *
 * @param operation the method whose entries are the operations; null for amounts per run
 * @param units how many runs or operations the profile covers
 * @param work NaN if it is unknown
 * @param bytes NaN if they are unknown
 */
public record Cost(
        String name,
        Header header,
        boolean empty,
        @Nullable String operation,
        double units,
        double work,
        double bytes) {
    private Cost(String name, Profile profile, @Nullable String operation, double units) {
        this(
                name,
                profile.header(),
                profile.total() == 0,
                operation,
                units,
                Work.total(profile),
                profile.header().memory() ? allocated(profile) : Double.NaN);
    }

    /** Measures a profile per run. */
    public static Cost of(String name, Profile profile) {
        return new Cost(
                name,
                profile,
                null,
                profile.header().runs() == 0 ? 1 : profile.header().runsWorth());
    }

    /** Measures a profile per entry of a method, which was entered so many times. */
    public static Cost of(String name, Profile profile, String operation, long entries) {
        return new Cost(name, profile, operation, Unsigned.toDouble(entries));
    }

    /** Returns how many runs or operations some profiles cover. Those without counts would only water figures down. */
    public static double units(List<Cost> costs) {
        double units = 0;
        for (Cost cost : costs) {
            units += cost.empty ? 0 : cost.units;
        }
        return units > 0 ? units : 1;
    }

    /** Returns the amount per run or operation. */
    public static double mean(List<Cost> costs, ToDoubleFunction<Cost> amount) {
        return costs.stream().mapToDouble(amount).sum() / units(costs);
    }

    /** Returns the variance of one profile's amount, as a fraction of the mean; 0 for a single profile. */
    public static double relativeVariance(List<Cost> costs, ToDoubleFunction<Cost> amount) {
        double mean = mean(costs, amount);
        double perProfile = mean * units(costs) / costs.size();
        double squares = 0;
        for (Cost cost : costs) {
            double residual = (amount.applyAsDouble(cost) - mean * cost.units) / perProfile;
            squares += residual * residual;
        }
        return costs.size() < 2 ? 0 : squares / (costs.size() - 1);
    }

    /** Returns A's operations over B's, or NaN if the costs are per run. */
    public static double operationsRatio(List<Cost> a, List<Cost> b) {
        return a.isEmpty() || a.get(0).operation == null ? Double.NaN : units(a) / units(b);
    }

    private static double allocated(Profile profile) {
        double bytes = 0;
        for (MethodProfile method : profile.methods()) {
            List<Site> sites = method.shape().sites();
            for (int i = 0; i < sites.size(); i++) {
                if (sites.get(i).kind() == SiteKind.ALLOCATION) {
                    for (Histogram.Value type : method.counts().site(i).values()) {
                        bytes += Unsigned.toDouble(type.bytes());
                    }
                }
            }
        }
        return bytes;
    }
}
