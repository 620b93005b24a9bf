package dev.pgo.diff.internal.memory;

import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.result.MemoryDiff.Amounts;
import dev.pgo.diff.result.MemoryDiff.SiteGrowth;
import dev.pgo.diff.result.MemoryDiff.TypeGrowth;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the types and sites that grew, and the new leaks. */
public final class MemoryComparer {
    private final Join join;
    private final Sum allocated = new Sum();
    private final Sum nativeAllocated = new Sum();
    private final Sum nativeLeaked = new Sum();
    private final Map<String, Sum> types = new TreeMap<>();
    private final List<SiteGrowth> sites = new ArrayList<>();
    private final List<SiteGrowth> leaks = new ArrayList<>();

    /** What one site, or one type at a site, asked for and leaked. */
    private static final class Usage {
        final Sum asked = new Sum();
        final Sum leaked = new Sum();
    }

    private record Place(int site, String what) {}

    private static final class Sum {
        double countA;
        double bytesA;
        double countB;
        double bytesB;

        void add(Histogram.Value value, boolean isA) {
            if (isA) {
                countA += Unsigned.toDouble(value.count());
                bytesA += Unsigned.toDouble(value.bytes());
            } else {
                countB += Unsigned.toDouble(value.count());
                bytesB += Unsigned.toDouble(value.bytes());
            }
        }
    }

    private MemoryComparer(Join join) {
        this.join = join;
    }

    public static MemoryDiff compare(Join join) {
        MemoryComparer comparer = new MemoryComparer(join);
        for (int row = 0; row < join.rows(); row++) {
            comparer.compare(row);
        }
        return comparer.result();
    }

    private void compare(int row) {
        Map<Place, Usage> inB = new LinkedHashMap<>();
        int methodB = join.inB(row);
        List<Site> sitesB = methodB < 0 ? List.of() : join.b().shape(methodB).sites();
        for (int j = 0; j < sitesB.size(); j++) {
            Site site = sitesB.get(j);
            for (Histogram.Value value : values(site, join.b().site(methodB, j))) {
                add(site, value, inB.computeIfAbsent(new Place(j, what(site, value)), key -> new Usage()), false, row);
            }
        }
        if (join.inA(row) >= 0) {
            addOfA(row, inB);
        }
        if (!join.isUnmeasured(row)) {
            inB.forEach((place, usage) -> {
                report(sites, join.b().shape(methodB), place, usage.asked);
                report(leaks, join.b().shape(methodB), place, usage.leaked);
            });
        }
    }

    /** Adds A's amounts to those of B's same sites. Sites that an edit left unaligned pair by type, in code order. */
    private void addOfA(int row, Map<Place, Usage> inB) {
        Alignment alignment = inB.isEmpty() ? null : join.alignment(row);
        Map<String, Queue<Place>> unaligned = new HashMap<>();
        for (Place place : inB.keySet()) {
            if (alignment != null && alignment.inverse().site(place.site) == Alignment.NONE) {
                unaligned
                        .computeIfAbsent(place.what, what -> new ArrayDeque<>())
                        .add(place);
            }
        }
        List<Site> sitesA = join.a().shape(join.inA(row)).sites();
        for (int i = 0; i < sitesA.size(); i++) {
            Site site = sitesA.get(i);
            int j = alignment == null ? Alignment.NONE : alignment.site(i);
            Site named = j == Alignment.NONE
                    ? site
                    : join.b().shape(join.inB(row)).sites().get(j);
            Map<String, @Nullable Place> places = new HashMap<>();
            for (Histogram.Value value :
                    values(site, join.pairing().inB(join.a().site(join.inA(row), i)))) {
                Place place = places.computeIfAbsent(
                        what(named, value),
                        what -> j != Alignment.NONE
                                ? new Place(j, what)
                                : unaligned
                                        .getOrDefault(what, new ArrayDeque<>())
                                        .poll());
                add(site, value, inB.getOrDefault(place, new Usage()), true, row);
            }
        }
    }

    private static List<Histogram.Value> values(Site site, Histogram seen) {
        return site.kind() == SiteKind.ALLOCATION || site.kind() == SiteKind.NATIVE ? seen.values() : List.of();
    }

    private static String what(Site site, Histogram.Value value) {
        return site.kind() == SiteKind.NATIVE ? site.target() : value.name();
    }

    private void add(Site site, Histogram.Value value, Usage usage, boolean isA, int row) {
        usage.asked.add(value, isA);
        if (site.kind() == SiteKind.ALLOCATION) {
            allocated.add(value, isA);
            if (!join.isUnmeasured(row)) {
                types.computeIfAbsent(value.name(), type -> new Sum()).add(value, isA);
            }
        } else {
            nativeAllocated.add(value, isA);
            if (value.name().equals(SiteKind.LEAKED)) {
                nativeLeaked.add(value, isA);
                usage.leaked.add(value, isA);
            }
        }
    }

    private void report(List<SiteGrowth> list, MethodShape method, Place place, Sum sum) {
        Amounts amounts = perRun(sum);
        if (amounts.growth() > 0) {
            Site site = method.sites().get(place.site);
            list.add(new SiteGrowth(
                    method.name(), method.source(), site.offset(), site.line(), site.kind(), place.what, amounts));
        }
    }

    /** Rounds up, so that a leak in one run of many does not become none. */
    private Amounts perRun(Sum sum) {
        double runsA = join.a().runs();
        double runsB = join.b().runs();
        return new Amounts(
                (long) Math.ceil(sum.countA / runsA),
                (long) Math.ceil(sum.bytesA / runsA),
                (long) Math.ceil(sum.countB / runsB),
                (long) Math.ceil(sum.bytesB / runsB));
    }

    private MemoryDiff result() {
        List<TypeGrowth> grown = new ArrayList<>();
        types.forEach((type, sum) -> grown.add(new TypeGrowth(type, perRun(sum))));
        grown.removeIf(type -> type.amounts().growth() <= 0);
        grown.sort(Comparator.comparingLong(type -> -type.amounts().growth()));
        Comparator<SiteGrowth> byGrowth =
                Comparator.comparingLong(site -> -site.amounts().growth());
        sites.sort(byGrowth);
        leaks.sort(byGrowth);
        return new MemoryDiff(perRun(allocated), perRun(nativeAllocated), perRun(nativeLeaked), grown, sites, leaks);
    }
}
