package dev.pgo.report.internal.html.data;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.report.internal.html.data.Overlay.SiteSides;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The rows of a method's busiest sites. */
final class SitesJson {
    private static final int MOST_SITES = 30;
    private static final int MOST_VALUES = 6;

    record SiteRow(String title, String summary, List<ValueRow> values) implements Json.Row {}

    record ValueRow(String label, String name, List<Double> shares) implements Json.Row {}

    private final List<SiteSides> ran;
    private final CountScale scale;

    SitesJson(Overlay overlay, CountScale scale) {
        this.scale = scale;
        ran = overlay.sites().stream()
                .filter(site -> site.site().kind() != SiteKind.OPAQUE && Sides.largest(totals(site)) > 0)
                .toList();
    }

    /** Returns the sites in code order, but first those that saw several values. */
    List<SiteRow> rows() {
        return ran.stream()
                .sorted(comparing(SitesJson::sawOneValue).thenComparingDouble(site -> -Sides.largest(totals(site))))
                .limit(MOST_SITES)
                .sorted(comparing(SitesJson::sawOneValue)
                        .thenComparingInt(site -> site.site().offset()))
                .map(site -> new SiteRow(
                        title(site.site()),
                        summary(site),
                        site.site().kind() == SiteKind.WORK ? List.of() : values(site)))
                .toList();
    }

    List<String> notes() {
        int missing = ran.size() - MOST_SITES;
        return missing <= 0 ? List.of() : List.of("Left out: " + Numbers.plural(missing, "more site") + ".");
    }

    private static boolean sawOneValue(SiteSides site) {
        return values(site).size() == 1;
    }

    private static String title(Site site) {
        String kind = switch (site.kind()) {
            case RECEIVER -> "Receivers";
            case CALL_TARGET -> "Call targets";
            case VALUE, OPAQUE -> "Values";
            case ALLOCATION -> "Allocations";
            case NATIVE -> "Native memory";
            case BODY -> "Samples of all instructions";
            case CALL -> "Calls";
            case WORK -> "Work in the JDK";
        };
        return site.target().isEmpty() ? kind : kind + " of " + Names.shortestMethod(site.target());
    }

    private String summary(SiteSides sides) {
        Site site = sides.site();
        String place = (site.line() > 0 ? "line " + site.line() + " " : "") + "@" + site.offset();
        if (site.kind() == SiteKind.WORK) {
            return place + " · instructions: " + Sides.describe(scale.apply(totals(sides)), Numbers::brief);
        }
        String seen =
                (site.sampled() ? "sampled " : "seen ") + Sides.describe(scale.apply(totals(sides)), Numbers::brief);
        if (site.kind() != SiteKind.ALLOCATION && site.kind() != SiteKind.NATIVE) {
            return place + " · " + seen;
        }
        double[] bytes = measure(
                sides,
                histogram -> histogram.values().stream()
                        .mapToDouble(value -> Unsigned.toDouble(value.bytes()))
                        .sum());
        return place + " · " + seen + " · " + Sides.describe(scale.apply(bytes), Numbers::bytes);
    }

    private static List<ValueRow> values(SiteSides site) {
        double[] totals = totals(site);
        Map<String, double[]> counts = new TreeMap<>();
        for (int side = 0; side < totals.length; side++) {
            Histogram histogram = site.sides().get(side);
            for (Histogram.Value value : histogram == null ? List.<Histogram.Value>of() : histogram.values()) {
                counts.computeIfAbsent(value.name(), name -> new double[totals.length])[side] =
                        Unsigned.toDouble(value.count());
            }
        }
        List<Map.Entry<String, double[]>> ranked = new ArrayList<>(counts.entrySet());
        ranked.sort(comparingDouble(entry -> -Sides.largest(Sides.shares(entry.getValue(), totals))));
        List<String> labels = ranked.stream()
                .limit(MOST_VALUES)
                .map(entry -> Names.shortType(entry.getKey()))
                .toList();
        List<ValueRow> rows = new ArrayList<>();
        List<double[]> rest = new ArrayList<>();
        rest.add(measure(site, histogram -> Unsigned.toDouble(histogram.other())));
        for (Map.Entry<String, double[]> entry : ranked) {
            if (rows.size() < MOST_VALUES) {
                String name = entry.getKey();
                String label = labels.get(rows.size());
                boolean shared = labels.indexOf(label) != labels.lastIndexOf(label);
                rows.add(new ValueRow(
                        shared ? Names.type(name) : label,
                        Names.type(name),
                        Sides.list(Sides.shares(entry.getValue(), totals))));
            } else {
                rest.add(entry.getValue());
            }
        }
        double[] others = Sides.sum(totals.length, rest);
        if (Sides.largest(others) > 0) {
            rows.add(new ValueRow("all others", "", Sides.list(Sides.shares(others, totals))));
        }
        return rows;
    }

    private static double[] totals(SiteSides site) {
        return measure(site, histogram -> Unsigned.toDouble(histogram.total()));
    }

    private static double[] measure(SiteSides site, ToDoubleFunction<Histogram> measure) {
        return site.sides().stream()
                .mapToDouble(histogram -> histogram == null ? Double.NaN : measure.applyAsDouble(histogram))
                .toArray();
    }
}
