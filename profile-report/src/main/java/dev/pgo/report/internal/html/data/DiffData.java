package dev.pgo.report.internal.html.data;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.result.Cause;
import dev.pgo.diff.result.CodeChange;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.name.MethodName;
import dev.pgo.report.internal.section.FlipWords;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The methods of a diff. A row's figures are its two shares, and then its distance, its cause and, if it moved beyond
 * noise, its p-value.
 */
public final class DiffData {
    /** So many of the largest changes are listed however cold they are. */
    private static final int LARGEST_CHANGES = 500;

    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int MOST_FLIPS = 6;
    private static final int MOST_CALLS = 6;

    private final ProfileDiff diff;
    private final Sources sources;
    private final Map<String, List<Flip>> flips;
    private final Map<String, Double> pValues = new HashMap<>();

    private DiffData(SetComparison comparison, Sources sources) {
        diff = comparison.pooled();
        this.sources = sources;
        flips = diff.flips().stream().collect(groupingBy(Flip::method));
        Significance significance = comparison.significance();
        if (significance != null) {
            significance.moved().forEach(moved -> pValues.putIfAbsent(moved.name(), moved.pValue()));
        }
    }

    /**
     * Returns the methods that ran on either side, as far as they fit.
     *
     * @param named the methods that the page's tables name
     * @param room in bytes
     */
    public static PageData of(SetComparison comparison, Sources sources, Set<String> named, int room) {
        ProfileDiff diff = comparison.pooled();
        Set<String> first = new HashSet<>(named);
        diff.changes().stream().limit(LARGEST_CHANGES).forEach(change -> first.add(change.name()));
        List<PageMethod> methods = diff.methods().stream()
                .filter(change -> change.shareA() > 0 || change.shareB() > 0)
                .map(new DiffData(comparison, sources)::method)
                .toList();
        List<Object> causes = CAUSES.stream()
                .<Object>map(cause -> Map.of("key", cause.label(), "label", cause.words()))
                .toList();
        return new MethodList(methods, first, room).data(Map.of("compared", true, "causes", causes));
    }

    private PageMethod method(MethodChange change) {
        double[] shares = {change.shareA(), change.shareB()};
        if (change.cause() == Cause.NOT_MEASURED) {
            shares[change.shareA() == 0 ? 0 : 1] = Double.NaN;
        }
        double[] more = {
            change.distance(), CAUSES.indexOf(change.cause()), pValues.getOrDefault(change.name(), Double.NaN)
        };
        double heat = (change.shareA() + change.shareB()) / 2;
        return new PageMethod(change.name(), heat, List.of(shares, more), () -> details(change));
    }

    private ScriptJson details(MethodChange change) {
        DetailsJson json = new DetailsJson(Overlay.of(diff.overlay(change)));
        Double pValue = pValues.get(change.name());
        json.fact("Beyond noise", pValue == null ? "" : Numbers.pValue(pValue));
        MethodProfile before = change.a();
        json.fact(
                "Name in A", before == null || before.name().equals(change.name()) ? "" : Names.method(before.name()));
        CodeChange code = change.codeChange();
        if (code != null) {
            json.fact("Code", CodeWords.size(code));
            json.fact("Calls added", calls(code.callsAdded()));
            json.fact("Calls removed", calls(code.callsRemoved()));
            json.fact("Calls with a new name or signature", calls(code.callsRenamed()));
        }
        List<Flip> own = flips.getOrDefault(change.name(), List.of());
        for (Flip flip : own.subList(0, Math.min(own.size(), MOST_FLIPS))) {
            String term = flip.line() > 0 ? "Flip at line " + flip.line() : "Flip";
            String caveat = flip.thin() ? " (thin evidence)" : flip.cold() ? " (cold code)" : "";
            json.fact(
                    term,
                    "A: " + FlipWords.brief(flip, flip.inA()),
                    "B: " + FlipWords.brief(flip, flip.inB()) + caveat);
        }
        json.fact("More flips", own.size() > MOST_FLIPS ? Numbers.count(own.size() - MOST_FLIPS) : "");
        return json.build(sources);
    }

    private static String calls(List<String> targets) {
        List<String> shown = targets.stream().limit(MOST_CALLS).toList();
        Map<String, List<String>> forms = MethodName.distinctForms(shown);
        String first = shown.stream()
                .map(target -> Objects.requireNonNull(forms.get(target)).get(2))
                .collect(joining(", "));
        return targets.size() > MOST_CALLS ? first + " and " + (targets.size() - MOST_CALLS) + " more" : first;
    }
}
