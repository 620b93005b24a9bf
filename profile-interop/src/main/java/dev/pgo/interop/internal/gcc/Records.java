package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.gcc.CounterKind.Rule;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A function's counters as a record, and back. Sums know only how to add records, so each kind is put in a form in
 * which adding is that kind's own rule.
 *
 * <ul>
 *   <li>Arcs are the record's counters, and top values and indirect calls are its ordinary sites.
 *   <li>Each other kind is an opaque site, whose key is the kind's number and whose offset is its number of counters.
 *       A counter that adds is a value named by its index. One that does not is a value named {@code INDEX=NUMBER}: a
 *       sum collects all such names, and the rule is applied to them on the way out.
 *   <li>The opaque site {@link #TOTALS} has the sum of the arcs, for {@link #isExact}, and the object's summary. It is scaled with the record, so that it still fits
 *       the counts when a hold or a bisect takes records from several profiles.
 * </ul>
 */
final class Records {
    static final Site TOTALS = Site.at(SiteKind.OPAQUE, 0);

    private static final String RUNS = "runs";
    private static final String SUM_MAX = "sum_max";

    /** Addresses on the stack are random above this bit, so keeping a higher one would make equal runs differ. */
    private static final long STABLE_ALIGNMENT = 16;

    private Records() {}

    /**
     * Returns a record's schema: the graph's checksum, and a hash of the compiler's version and of how many counters
     * there are of each kind. GCC stops at a record that has too many or too few.
     */
    static long schema(int graphChecksum, Version version, int arcs, List<Site> sites) {
        int hash = 31 * version.word() + arcs;
        for (Site site : sites) {
            hash = 0x01000193 * hash
                    + Arrays.hashCode(new int[] {site.kind().label().hashCode(), site.key(), site.offset()});
        }
        return (long) graphChecksum << Integer.SIZE | Integer.toUnsignedLong(hash);
    }

    /** Returns whether a record is laid out for a graph and a version. */
    static boolean fits(MethodShape record, int graphChecksum, Version version, int arcs) {
        return record.counterCount() == arcs && record.schema() == schema(graphChecksum, version, arcs, record.sites());
    }

    static int graphChecksum(MethodShape record) {
        return (int) (record.schema() >>> Integer.SIZE);
    }

    /** Returns the shape of a function's record. */
    static MethodShape shape(String name, Gcda.Function function, Version version) {
        List<Site> sites = new ArrayList<>(List.of(TOTALS));
        function.counters().forEach((kind, counters) -> {
            if (kind.rule == Rule.TOP) {
                for (int key = TopValues.count(counters, version) - 1; key >= 0; key--) {
                    sites.add(Site.at(kind == CounterKind.TOP_VALUES ? SiteKind.VALUE : SiteKind.CALL_TARGET, key));
                }
            } else if (kind != CounterKind.ARCS) {
                sites.add(Site.at(SiteKind.OPAQUE, kind.number).placed(counters.length, -1, 0));
            }
        });
        sites.sort(null);
        int arcs = function.of(CounterKind.ARCS).length;
        return MethodShape.ofCounters(name, schema(function.graphChecksum(), version, arcs, sites), arcs, sites);
    }

    /**
     * Returns the histograms of a function's record.
     *
     * @param callees names a function by its ident
     */
    static Histogram[] sites(MethodShape shape, Gcda.Function function, Gcda object, IntFunction<String> callees) {
        List<Value> totals = new ArrayList<>();
        totals.add(new Value(arcsOf(shape.schema()), sum(function.of(CounterKind.ARCS))));
        totals.add(new Value(RUNS, object.summary().runs()));
        totals.add(new Value(SUM_MAX, object.summary().sumMax()));
        Map<CounterKind, LongBuffer> lists = new EnumMap<>(CounterKind.class);
        Histogram[] histograms = new Histogram[shape.sites().size()];
        for (int i = 0; i < histograms.length; i++) {
            Site site = shape.sites().get(i);
            CounterKind kind = kindOf(site);
            if (kind.rule == Rule.TOP) {
                LongBuffer list = lists.computeIfAbsent(kind, key -> LongBuffer.wrap(function.of(key)));
                TopValues top = TopValues.read(list, object.version());
                histograms[i] = histogram(top, kind, callees);
                if (top.lostSome()) {
                    totals.add(new Value(lostAt(site), 1));
                }
            } else if (kind != CounterKind.ARCS) {
                histograms[i] = histogram(function.of(kind), kind.rule);
            }
        }
        histograms[Collections.binarySearch(shape.sites(), TOTALS)] = new Histogram(totals, 0);
        return histograms;
    }

    /** Returns the kind of a site's counters, or {@link CounterKind#ARCS} for the {@link #TOTALS}. */
    private static CounterKind kindOf(Site site) {
        if (site.kind() == SiteKind.OPAQUE) {
            return CounterKind.numbered(site.key());
        }
        return site.kind() == SiteKind.VALUE ? CounterKind.TOP_VALUES : CounterKind.INDIRECT_CALL;
    }

    private static Histogram histogram(TopValues top, CounterKind kind, IntFunction<String> callees) {
        List<Value> values = new ArrayList<>();
        long other = top.total();
        for (TopValues.Entry entry : top.entries()) {
            long value = entry.value();
            values.add(new Value(
                    kind == CounterKind.TOP_VALUES ? Long.toString(value) : callees.apply((int) value), entry.count()));
            other -= entry.count();
        }
        return new Histogram(values, other);
    }

    private static Histogram histogram(long[] counters, Rule rule) {
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < counters.length; i++) {
            long counter = counters[i];
            if (counter != 0) {
                long kept = rule == Rule.ALIGNMENT ? Long.lowestOneBit(counter | STABLE_ALIGNMENT) : counter;
                values.add(rule == Rule.ADD ? new Value(Integer.toString(i), kept) : new Value(i + "=" + kept, 1));
            }
        }
        return values.isEmpty() ? Histogram.EMPTY : new Histogram(values, 0);
    }

    /** Returns the summary that goes with a record's counts, if it has one. */
    static Gcda.@Nullable Summary summary(Counts record) {
        Map<String, Long> totals = totals(record);
        return totals.containsKey(RUNS)
                ? new Gcda.Summary(signed(totals.get(RUNS)), signed(totals.getOrDefault(SUM_MAX, 0L)))
                : null;
    }

    /**
     * Returns whether a record has only been added and multiplied since GCC wrote it, so that its arcs still agree with
     * each other and with its sites.
     */
    static boolean isExact(Counts record) {
        long sum = sum(record.values());
        return sum >= 0
                && sum == totals(record).getOrDefault(arcsOf(record.shape().schema()), 0L);
    }

    /**
     * Returns a record's counters by kind.
     *
     * @param callees gives the ident of a call's target
     * @throws IllegalArgumentException if the record is not of a {@link #shape} of ours
     */
    static Map<CounterKind, long[]> counters(Counts record, Version version, Function<String, OptionalInt> callees) {
        Map<CounterKind, long[]> counters = new EnumMap<>(CounterKind.class);
        counters.put(CounterKind.ARCS, record.values());
        Map<CounterKind, LongStream.Builder> lists = new EnumMap<>(CounterKind.class);
        Map<String, Long> totals = totals(record);
        for (int i = 0; i < record.shape().sites().size(); i++) {
            Site site = record.shape().sites().get(i);
            CounterKind kind = kindOf(site);
            if (site.kind() != SiteKind.OPAQUE) {
                Histogram histogram = record.site(i);
                new TopValues(
                                signed(histogram.total()),
                                totals.containsKey(lostAt(site)),
                                entries(histogram, kind, callees))
                        .write(lists.computeIfAbsent(kind, unused -> LongStream.builder()), version);
            } else if (kind != CounterKind.ARCS) {
                counters.put(kind, merged(record.site(i), site.offset(), kind.rule));
            }
        }
        lists.forEach((kind, list) -> counters.put(kind, list.build().toArray()));
        return counters;
    }

    /** Two names can have one ident: each object has its own name for an inline function. */
    private static List<TopValues.Entry> entries(
            Histogram histogram, CounterKind kind, Function<String, OptionalInt> callees) {
        Map<Long, Long> counts = new HashMap<>();
        for (Value value : histogram.values()) {
            if (kind == CounterKind.TOP_VALUES) {
                counts.put(Long.parseLong(value.name()), value.count());
            } else {
                callees.apply(value.name())
                        .ifPresent(ident -> counts.merge(Integer.toUnsignedLong(ident), value.count(), Unsigned::add));
            }
        }
        return counts.entrySet().stream()
                .map(entry -> new TopValues.Entry(entry.getKey(), signed(entry.getValue())))
                .toList();
    }

    private static long[] merged(Histogram histogram, int size, Rule rule) {
        require(size > 0 && size <= Limits.ITEMS);
        long[] counters = new long[size];
        for (Value value : histogram.values()) {
            String[] parts = value.name().split("=", 2);
            int index = Integer.parseInt(parts[0]);
            require(index >= 0 && index < size);
            long number = parts.length > 1 ? Long.parseLong(parts[1]) : value.count();
            long soFar = counters[index];
            counters[index] = switch (rule) {
                case ADD, TOP -> number;
                case OR -> soFar | number;
                case ALIGNMENT -> Long.lowestOneBit(soFar | number);
                case EARLIEST -> soFar == 0 ? number : Math.min(soFar, number);
            };
        }
        return counters;
    }

    private static Map<String, Long> totals(Counts record) {
        Map<String, Long> totals = new HashMap<>();
        record.at(TOTALS).values().forEach(value -> totals.put(value.name(), value.count()));
        return totals;
    }

    private static String arcsOf(long schema) {
        return "arcs of " + Long.toHexString(schema);
    }

    private static String lostAt(Site site) {
        return "lost at " + site.kind().label() + " " + site.key();
    }

    private static long sum(long[] counts) {
        long sum = 0;
        for (long count : counts) {
            sum = Unsigned.add(sum, count);
        }
        return sum;
    }

    private static long signed(long count) {
        return count < 0 ? Long.MAX_VALUE : count;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("not a site of GCC's");
        }
    }
}
