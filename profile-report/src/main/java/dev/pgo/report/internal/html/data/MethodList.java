package dev.pgo.report.internal.html.data;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.report.internal.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fits methods into a page: first those that matter most, then the hottest, and says what had no room. */
final class MethodList {
    /** The rows may take this much of the room; the details of the first methods take the rest. */
    private static final double ROWS_PART = 0.45;

    private static final int LEAST_ROW_BYTES = 32;

    private record Row(String group, String owner, String label, String keys, List<Double> shares, Json.Row figures)
            implements Json.Row {}

    private record Omitted(int count, double heat) {}

    private record Data(
            Json.Inline page,
            List<ScriptJson> methods,
            List<ScriptJson> details,
            Omitted omitted,
            Optional<ScriptJson> flame) {}

    private final Map<String, List<String>> forms;
    private final @Nullable FlameJson flame;
    private final List<PageMethod> ranked;
    private final List<ScriptJson> rows = new ArrayList<>();
    private final List<ScriptJson> details = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();

    /**
     * Takes as many methods as fit.
     *
     * @param named the names of the methods that go in before all others
     * @param flame the view of work, if the page has one
     * @param space in bytes
     */
    MethodList(List<PageMethod> methods, Set<String> named, @Nullable FlameJson flame, int space) {
        this.flame = flame;
        Set<String> first = new HashSet<>(named);
        int room = space;
        if (flame != null) {
            first.addAll(flame.prominent());
            room -= flame.build(new Links(Map.of())).bytes();
        }

        ranked = methods.stream()
                .sorted(Comparator.comparing((PageMethod method) -> !first.contains(method.name()))
                        .thenComparingDouble(method -> -method.heat()))
                .toList();
        // Each row takes more than this, so no others can be listed.
        List<PageMethod> candidates =
                ranked.subList(0, Math.max(0, Math.min(ranked.size(), (int) (room * ROWS_PART / LEAST_ROW_BYTES))));
        forms = MethodName.distinctForms(
                candidates.stream().map(PageMethod::name).toList());
        int used = 0;
        for (PageMethod method : candidates) {
            ScriptJson row = row(method, Objects.requireNonNull(forms.get(method.name())));
            if (used + row.bytes() >= room * ROWS_PART) {
                break;
            }
            used += row.bytes() + 1;
            ids.putIfAbsent(method.name(), rows.size());
            rows.add(row);
        }
        for (PageMethod method : ranked.subList(0, rows.size())) {
            ScriptJson detail = method.details().apply(new Links(ids));
            used += detail.bytes() + 1;
            if (used > room) {
                break;
            }
            details.add(detail);
        }
    }

    private static ScriptJson row(PageMethod method, List<String> forms) {
        MethodPlace place = MethodPlace.of(method.name(), forms);
        return ScriptJson.of(
                new Row(place.group(), place.owner(), place.label(), place.keys(), method.shares(), method.figures()));
    }

    /** Returns the methods together with the other fields of a page's JSON. */
    PageData data(Json.Inline page) {
        List<PageMethod> omitted = ranked.subList(rows.size(), ranked.size());
        double heat = omitted.stream().mapToDouble(PageMethod::heat).sum();
        Data json = new Data(
                page,
                rows,
                details,
                new Omitted(omitted.size(), heat),
                Optional.ofNullable(flame).map(view -> view.build(new Links(ids))));
        List<String> leftOut = new ArrayList<>();
        if (!omitted.isEmpty()) {
            leftOut.add("To stay small, this page lists " + count(rows.size()) + " of "
                    + plural(ranked.size(), "method") + ". The " + count(omitted.size()) + " left out hold "
                    + percent(heat) + " of the counts; the scores include them, and --format json has them.");
        }
        if (details.size() < rows.size()) {
            leftOut.add("Flow graphs are included for " + plural(details.size(), "method") + ", and left out for "
                    + plural(rows.size() - details.size(), "colder one") + ".");
        }
        return new PageData(ScriptJson.of(json), ids, forms, leftOut, flame != null);
    }
}
