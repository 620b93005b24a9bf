package dev.pgo.diff.work;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.work.Work;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.diff.work.WorkDiff.WorkChange.Place;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** One method in both profiles, with all its schemas and with the methods that its code moved into or came from. */
final class Account {
    final String name;
    final Half a;
    final Half b;
    final Set<String> moved = new TreeSet<>();

    /** The account in one profile, per run or operation. */
    static final class Half {
        final Header header;
        final double units;
        final List<Counts> records = new ArrayList<>();
        double work;
        double inJdk;
        double entries;

        Half(Header header, double units) {
            this.header = header;
            this.units = units;
        }

        void add(Counts counts, boolean isOwn) {
            records.add(isOwn ? 0 : records.size(), counts);
            work += Work.of(counts, header) / units;
            for (int i = 0; i < counts.shape().sites().size(); i++) {
                inJdk += Work.ofSite(counts, i, header) / units;
            }
            entries += isOwn ? Unsigned.toDouble(counts.entries()) / units : 0;
        }

        /** Returns the work inside the JDK, by the method called. */
        Map<String, Double> byCall() {
            Map<String, Double> byCall = new HashMap<>();
            for (Counts counts : records) {
                List<Site> sites = counts.shape().sites();
                for (int i = 0; i < sites.size(); i++) {
                    byCall.merge(sites.get(i).target(), Work.ofSite(counts, i, header) / units, Double::sum);
                }
            }
            return byCall;
        }
    }

    Account(String name, Half a, Half b) {
        this.name = name;
        this.a = a;
        this.b = b;
    }

    String source() {
        return (b.records.isEmpty() ? a : b).records.get(0).shape().source();
    }

    double growth() {
        return b.work - a.work;
    }

    WorkChange change(double growth, Supplier<Place> place) {
        return new WorkChange(name, a.work, b.work, growth, List.copyOf(moved), place);
    }

    double jdkGrowth() {
        return b.inJdk - a.inJdk;
    }

    /** Returns the line, or the call of the JDK, whose work moved furthest in the direction of the whole. */
    Place place() {
        if (b.records.isEmpty()) {
            return new Place(name, source(), 0, "", growth());
        }
        double sign = growth() < 0 ? -1 : 1;
        Map<String, Double> calls = new TreeMap<>(b.byCall());
        a.byCall().forEach((call, work) -> calls.merge(call, -work, Double::sum));
        double own = growth();
        String call = "";
        double largest = 0;
        for (Map.Entry<String, Double> each : calls.entrySet()) {
            own -= each.getValue();
            if (sign * each.getValue() > sign * largest) {
                call = each.getKey();
                largest = each.getValue();
            }
        }
        return sign * largest > sign * own ? lineOf(call, largest, sign) : lineOf("", own, sign);
    }

    private Place lineOf(String call, double growth, double sign) {
        MethodShape first = b.records.get(0).shape();
        Place best = new Place(first.name(), first.source(), call.isEmpty() ? first.line() : 0, call, growth);
        double largest = 0;
        for (Counts counts : b.records) {
            MethodShape shape = counts.shape();
            for (Map.Entry<Integer, Double> line : byLine(counts, call).entrySet()) {
                if (sign * line.getValue() > largest) {
                    largest = sign * line.getValue();
                    double part = sign * Math.min(largest, sign * growth);
                    best = new Place(shape.name(), shape.source(), line.getKey(), call, part);
                }
            }
        }
        return best;
    }

    /** Returns the growth on each of B's lines: of the calls of one method or, given none, of the blocks. */
    private Map<Integer, Double> byLine(Counts after, String call) {
        MethodShape shape = after.shape();
        Counts before = a.records.isEmpty() ? after : a.records.get(0);
        Alignment back = a.records.isEmpty() ? null : Alignment.of(shape, before.shape());
        Map<Integer, Double> lines = new TreeMap<>();
        for (int j = 0; call.isEmpty() && j < shape.blocks().size(); j++) {
            int i = back == null ? Alignment.NONE : back.block(j);
            double was = i == Alignment.NONE ? 0 : Work.ofBlock(before, i) / a.units;
            lines.merge(shape.blocks().get(j).line(), Work.ofBlock(after, j) / b.units - was, Double::sum);
        }
        for (int j = 0; !call.isEmpty() && j < shape.sites().size(); j++) {
            Site site = shape.sites().get(j);
            if (site.target().equals(call)) {
                int i = back == null ? Alignment.NONE : back.site(j);
                double was = i == Alignment.NONE ? 0 : Work.ofSite(before, i, a.header) / a.units;
                lines.merge(site.line(), Work.ofSite(after, j, b.header) / b.units - was, Double::sum);
            }
        }
        return lines;
    }
}
