package dev.pgo.report.internal.html.data;

import static java.util.stream.Collectors.groupingBy;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.section.FlipWords;
import dev.pgo.report.internal.section.ObservedSection;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.words.CauseWords;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of a diff. */
public final class DiffData {
    private record About(
            boolean compared, boolean sampled, String scale, List<CauseEntry> causes, String flag, boolean marksFlagged)
            implements Json.Inline {}

    private record CauseEntry(String key, String label, String meaning) {}

    /** {@code cause} is an index into {@link About#causes}. */
    private record Figures(double distance, double aligned, int cause, int flagged) implements Json.Row {}

    /** So many of the largest changes are listed however cold they are. */
    private static final int LARGEST_CHANGES = 500;

    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int MOST_FLIPS = 30;

    private final ProfileDiff diff;
    private final Sources sources;
    private final Flag flag;
    private final CallsJson calls;
    private final Map<String, List<Flip>> flips;
    private final Map<String, List<Observation>> observed;

    /**
     * The methods that a page singles out.
     *
     * @param label what they are, such as {@code beyond noise}
     * @param reasons a few words on each, by its name
     * @param marksOnlyThese whether the scatter plot has the others as dots
     */
    public record Flag(String label, Map<String, String> reasons, boolean marksOnlyThese) {}

    /** Starts on a diff. */
    public DiffData(ProfileDiff diff, Sources sources, Flag flag, CountScale scale) {
        this.diff = diff;
        this.sources = sources;
        this.flag = flag;
        flips = diff.flips().stream().collect(groupingBy(Flip::method));
        observed = diff.decisions().map(Decisions::observed).orElse(List.of()).stream()
                .collect(groupingBy(Observation::method));
        Map<String, String> renamed = new HashMap<>();
        for (MethodChange change : diff.methods()) {
            if (change.a() != null && !change.a().name().equals(change.name())) {
                renamed.put(change.a().name(), change.name());
            }
        }
        calls = new CallsJson(
                List.of(new Calls(diff.a().profile()), new Calls(diff.b().profile())),
                renamed,
                scale,
                diff.b().header().toolchain().sampled());
    }

    /**
     * Returns the methods that ran on either side, as far as they fit.
     *
     * @param named the methods that the page's tables name
     * @param withWork whether to add the flame view, where both sides have work
     * @param room in bytes
     */
    public PageData fit(Set<String> named, boolean withWork, int room) {
        Set<String> first = new HashSet<>(named);
        diff.changes().stream().limit(LARGEST_CHANGES).forEach(change -> first.add(change.name()));
        List<PageMethod> methods = diff.methods().stream()
                .filter(change -> change.shareA() > 0
                        || change.shareB() > 0
                        || calls.isCalledOrCalls(0, change.name())
                        || calls.isCalledOrCalls(1, change.name()))
                .map(this::method)
                .toList();
        boolean sampled = calls.sampled();
        List<CauseEntry> causes = Json.each(
                CAUSES,
                cause -> new CauseEntry(
                        Json.name(cause), CauseWords.label(cause, sampled), CauseWords.meaning(cause, sampled)));
        return new MethodList(methods, first, withWork ? flame() : null, room)
                .data(new About(true, sampled, calls.scale().words(), causes, flag.label(), flag.marksOnlyThese()));
    }

    private @Nullable FlameJson flame() {
        WorkDiff work = diff.work();
        return work.total().isPresent()
                        && calls.sides().stream().allMatch(side -> side.work().isPresent())
                ? new FlameJson(calls, unit(), work.unitsA(), work.unitsB())
                : null;
    }

    private PageMethod method(MethodChange change) {
        double[] shares = {change.shareA(), change.shareB()};
        if (change.cause() == Cause.NOT_MEASURED) {
            shares[change.shareA() == 0 ? 0 : 1] = Double.NaN;
        }
        Figures figures = new Figures(
                change.distance(),
                change.alignedDistance(),
                CAUSES.indexOf(change.cause()),
                flag.reasons().containsKey(change.name()) ? 1 : 0);
        return new PageMethod(change.name(), Sides.list(shares), figures, links -> details(change, links));
    }

    private ScriptJson details(MethodChange change, Links links) {
        Overlay overlay = Overlay.of(diff.details().overlay(change));
        DetailsJson json = new DetailsJson(overlay, links, calls);
        json.fact(
                flag.label().substring(0, 1).toUpperCase(Locale.ROOT)
                        + flag.label().substring(1),
                flag.reasons().getOrDefault(change.name(), ""));
        if (diff.work().total().isPresent()) {
            json.work(unit(), diff.work().unitsA(), diff.work().unitsB());
        }
        MethodProfile before = change.a();
        json.fact(
                "Name in A", before == null || before.name().equals(change.name()) ? "" : Names.method(before.name()));
        CodeChange code = change.codeChange();
        if (code != null) {
            json.fact("Code", CodeWords.size(code));
            json.methods("Calls added", code.callsAdded());
            json.methods("Calls removed", code.callsRemoved());
            json.methods("Calls with a new name or signature", code.callsRenamed());
        }
        List<Flip> own = flips.getOrDefault(change.name(), List.of());
        for (Flip flip : own.subList(0, Math.min(own.size(), MOST_FLIPS))) {
            String term = "Decision" + (flip.line() > 0 ? " at line " + flip.line() : "") + ": " + FlipWords.kind(flip);
            String caveat = flip.matters() ? "" : " (" + FlipWords.doubt(flip) + ")";
            json.fact(
                    term,
                    "A: " + FlipWords.brief(flip, flip.inA()),
                    "B: " + FlipWords.brief(flip, flip.inB()) + caveat);
        }
        json.fact("More decisions", more(own.size()));
        List<Observation> seen = observed.getOrDefault(change.name(), List.of());
        for (Observation each : seen.subList(0, Math.min(seen.size(), MOST_FLIPS))) {
            json.fact(
                    "In the compiler's log" + (each.line() > 0 ? ", line " + each.line() : "")
                            + (each.callee().isEmpty() ? "" : ": " + Names.shortMethod(each.callee())),
                    "A: " + ObservedSection.words(each.kind(), each.a()),
                    "B: " + ObservedSection.words(each.kind(), each.b()));
        }
        json.fact("More in the log", more(seen.size()));
        return json.build(sources);
    }

    private static String more(int decisions) {
        return decisions > MOST_FLIPS ? Numbers.count(decisions - MOST_FLIPS) + ", which --format json lists" : "";
    }

    private String unit() {
        return diff.work().operation().isPresent() ? "operation" : "run";
    }
}
