package dev.pgo.diff.internal.memory;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.Move;
import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.MemoryDiff.Amounts;
import dev.pgo.diff.work.MemoryDiff.SiteGrowth;
import dev.pgo.diff.work.MemoryDiff.TypeGrowth;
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
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the types and sites that grew or shrank, and the new leaks. */
public final class MemoryComparer {
    private final Join join;
    private final Sum allocated = new Sum();
    private final Sum nativeAllocated = new Sum();
    private final Sum nativeLeaked = new Sum();
    private final Map<String, Sum> types = new TreeMap<>();
    private final List<Entry> inEither = new ArrayList<>();

    /** What one site, or one type at a site, asked for and leaked. */
    private static final class Usage {
        final Sum asked = new Sum();
        final Sum leaked = new Sum();
    }

    private record Place(int site, String what) {}

    /** A place in B or, if it is gone, in A. */
    private record Entry(MethodShape method, Place place, Usage usage, boolean isGone) {}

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

        void takeOver(Sum gone) {
            countA = gone.countA;
            bytesA = gone.bytesA;
            gone.countA = 0;
            gone.bytesA = 0;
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
        Map<Place, Usage> gone = new LinkedHashMap<>();
        if (join.inA(row) >= 0) {
            addOfA(row, inB, gone);
        }
        if (!join.isUnmeasured(row)) {
            inB.forEach((place, usage) -> inEither.add(new Entry(join.b().shape(methodB), place, usage, false)));
            gone.forEach((place, usage) -> inEither.add(new Entry(join.a().shape(join.inA(row)), place, usage, true)));
        }
    }

    /** Adds A's amounts to those of B's same sites. Sites that an edit left unaligned pair by type, in code order. */
    private void addOfA(int row, Map<Place, Usage> inB, Map<Place, Usage> gone) {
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
                Usage usage = inB.get(place);
                add(
                        site,
                        value,
                        usage != null
                                ? usage
                                : gone.computeIfAbsent(new Place(i, what(site, value)), key -> new Usage()),
                        true,
                        row);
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

    /** Pairs a site that left a method with the new one of its type in the method that the code moved to. */
    private void followMoves() {
        Map<String, String> hosts = new HashMap<>();
        for (Move move : join.moves().all()) {
            hosts.put(move.part(), move.host());
            hosts.put(move.host(), move.host());
        }
        Map<List<String>, Queue<Usage>> gone = new HashMap<>();
        for (Entry entry : inEither) {
            String host = hosts.get(join.pairing().nameInB(entry.method.name()));
            if (host != null && entry.isGone) {
                gone.computeIfAbsent(List.of(host, entry.place.what), key -> new ArrayDeque<>())
                        .add(entry.usage);
            }
        }
        for (Entry entry : inEither) {
            String host = hosts.get(entry.method.name());
            Usage before = host == null || entry.isGone || entry.usage.asked.countA > 0
                    ? null
                    : gone.getOrDefault(List.of(host, entry.place.what), new ArrayDeque<>())
                            .poll();
            if (before != null) {
                entry.usage.asked.takeOver(before.asked);
                entry.usage.leaked.takeOver(before.leaked);
            }
        }
    }

    private List<SiteGrowth> sites(Function<Usage, Sum> amount) {
        List<SiteGrowth> sites = new ArrayList<>();
        for (Entry entry : inEither) {
            MethodShape method = entry.method;
            Site site = method.sites().get(entry.place.site);
            sites.add(new SiteGrowth(
                    method.name(),
                    method.source(),
                    site.offset(),
                    site.line(),
                    site.kind(),
                    entry.place.what,
                    perRun(amount.apply(entry.usage))));
        }
        return sites;
    }

    private Amounts perRun(Sum sum) {
        double runsB = join.b().runs();
        return new Amounts(
                whole(sum.countA / join.runsA()),
                whole(sum.bytesA / join.runsA()),
                whole(sum.countB / runsB),
                whole(sum.bytesB / runsB));
    }

    /** Rounds up, so that a leak in one run of many does not become none; but not the error of a division. */
    private static long whole(double amount) {
        return (long)
                (Math.abs(amount - Math.rint(amount)) <= 4 * Math.ulp(amount) ? Math.rint(amount) : Math.ceil(amount));
    }

    private MemoryDiff result() {
        followMoves();
        List<TypeGrowth> byType = new ArrayList<>();
        types.forEach((type, sum) -> byType.add(new TypeGrowth(type, perRun(sum))));
        List<SiteGrowth> bySite = sites(usage -> usage.asked);
        return new MemoryDiff(
                perRun(allocated),
                perRun(nativeAllocated),
                perRun(nativeLeaked),
                ranked(byType, type -> type.amounts().growth()),
                ranked(bySite, site -> site.amounts().growth()),
                ranked(sites(usage -> usage.leaked), site -> site.amounts().growth()),
                ranked(byType, type -> -type.amounts().growth()),
                ranked(bySite, site -> -site.amounts().growth()));
    }

    private static <T> List<T> ranked(List<T> all, ToLongFunction<T> change) {
        return all.stream()
                .filter(each -> change.applyAsLong(each) > 0)
                .sorted(Comparator.comparingLong(change).reversed())
                .toList();
    }
}
