package dev.pgo.diff.summary;

import static java.util.Comparator.comparing;

import dev.pgo.diff.internal.summary.Shares;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.AllocatedType;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.AllocationSite;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.Amount;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.NativeSite;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up and ranks a profile's allocation and native sites. */
final class MemoryTally {
    private static final Comparator<Amount> LARGEST_FIRST = comparing(Amount::bytes, Long::compareUnsigned)
            .thenComparing(Amount::count, Long::compareUnsigned)
            .reversed();

    private record Seen(MethodShape method, Site site, Histogram histogram) {}

    private MemoryTally() {}

    static MemorySummary of(Profile profile) {
        List<Seen> allocations = sitesThatRan(profile, SiteKind.ALLOCATION);
        Amount allocated =
                sum(allocations.stream().map(seen -> total(seen.histogram)).toList());
        List<NativeSite> nativeSites = sitesThatRan(profile, SiteKind.NATIVE).stream()
                .map(seen -> new NativeSite(seen.method, seen.site, total(seen.histogram), leaked(seen.histogram)))
                .sorted(comparing(NativeSite::leaked, LARGEST_FIRST)
                        .thenComparing(NativeSite::allocated, LARGEST_FIRST))
                .toList();
        return new MemorySummary(
                allocated,
                sum(nativeSites.stream().map(NativeSite::allocated).toList()),
                sum(nativeSites.stream().map(NativeSite::leaked).toList()),
                types(allocations, allocated),
                allocations.stream()
                        .map(seen -> allocationSite(seen, allocated))
                        .sorted(comparing(AllocationSite::allocated, LARGEST_FIRST))
                        .toList(),
                nativeSites);
    }

    private static List<Seen> sitesThatRan(Profile profile, SiteKind kind) {
        List<Seen> found = new ArrayList<>();
        for (MethodProfile method : profile.methods()) {
            List<Site> sites = method.shape().sites();
            for (int i = 0; i < sites.size(); i++) {
                Histogram histogram = method.counts().site(i);
                if (sites.get(i).kind() == kind && !histogram.isEmpty()) {
                    found.add(new Seen(method.shape(), sites.get(i), histogram));
                }
            }
        }
        return found;
    }

    private static List<AllocatedType> types(List<Seen> allocations, Amount all) {
        Map<String, Amount> byType = new TreeMap<>();
        for (Seen seen : allocations) {
            seen.histogram.values().forEach(value -> byType.merge(value.name(), amount(value), Amount::plus));
        }
        return byType.entrySet().stream()
                .map(type -> new AllocatedType(
                        type.getKey(),
                        type.getValue(),
                        Shares.ofCounts(type.getValue().bytes(), all.bytes())))
                .sorted(comparing(AllocatedType::allocated, LARGEST_FIRST))
                .toList();
    }

    private static AllocationSite allocationSite(Seen seen, Amount all) {
        String type = seen.histogram.values().stream()
                .min(comparing(MemoryTally::amount, LARGEST_FIRST))
                .map(Histogram.Value::name)
                .orElse("");
        Amount allocated = total(seen.histogram);
        return new AllocationSite(
                seen.method, seen.site, type, allocated, Shares.ofCounts(allocated.bytes(), all.bytes()));
    }

    private static Amount total(Histogram histogram) {
        return histogram.values().stream()
                .map(MemoryTally::amount)
                .reduce(new Amount(histogram.other(), 0), Amount::plus);
    }

    private static Amount leaked(Histogram histogram) {
        return histogram.values().stream()
                .filter(value -> value.name().equals(SiteKind.LEAKED))
                .map(MemoryTally::amount)
                .reduce(Amount.NONE, Amount::plus);
    }

    private static Amount amount(Histogram.Value value) {
        return new Amount(value.count(), value.bytes());
    }

    private static Amount sum(List<Amount> amounts) {
        return amounts.stream().reduce(Amount.NONE, Amount::plus);
    }
}
