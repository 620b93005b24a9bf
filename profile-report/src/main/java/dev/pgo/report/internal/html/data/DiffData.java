package dev.pgo.report.internal.html.data;

import static java.util.stream.Collectors.groupingBy;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Observation;
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.CodeChange;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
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
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of a diff. A row's figures are its two shares, and then its distance, its aligned distance, its cause and 1 if it is flagged. */
public final class DiffData {
    /** So many of the largest changes are listed however cold they are. */
    private static final int LARGEST_CHANGES = 500;

    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int MOST_FLIPS = 6;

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
    public DiffData(ProfileDiff diff, Sources sources, Flag flag) {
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
                List.of(new Calls(diff.a().profile()), new Calls(diff.b().profile())), renamed);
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
                .filter(change -> change.shareA() > 0 || change.shareB() > 0)
                .map(this::method)
                .toList();
        List<Object> causes = CAUSES.stream()
                .<Object>map(cause -> Map.of(
                        "key",
                        cause.label(),
                        "label",
                        CauseWords.label(cause, diff.b().header().toolchain().sampled()),
                        "meaning",
                        CauseWords.meaning(cause, diff.b().header().toolchain().sampled())))
                .toList();
        return new MethodList(methods, first, withWork ? flame() : null, room)
                .data(Map.of(
                        "compared",
                        true,
                        "causes",
                        causes,
                        "flag",
                        flag.label(),
                        "marksFlagged",
                        flag.marksOnlyThese()));
    }

    private @Nullable FlameJson flame() {
        WorkDiff work = diff.work();
        return work.total().isPresent()
                        && calls.sides().stream().allMatch(side -> side.work().isPresent())
                ? new FlameJson(calls, work.operation().isPresent() ? "operation" : "run", work.unitsA(), work.unitsB())
                : null;
    }

    private PageMethod method(MethodChange change) {
        double[] shares = {change.shareA(), change.shareB()};
        if (change.cause() == Cause.NOT_MEASURED) {
            shares[change.shareA() == 0 ? 0 : 1] = Double.NaN;
        }
        double[] more = {
            change.distance(),
            change.alignedDistance(),
            CAUSES.indexOf(change.cause()),
            flag.reasons().containsKey(change.name()) ? 1 : 0
        };
        double heat = (change.shareA() + change.shareB()) / 2;
        return new PageMethod(change.name(), heat, List.of(shares, more), links -> details(change, links));
    }

    private ScriptJson details(MethodChange change, Links links) {
        Overlay overlay = Overlay.of(diff.details().overlay(change));
        DetailsJson json = new DetailsJson(overlay, links);
        json.fact(
                flag.label().substring(0, 1).toUpperCase(Locale.ROOT)
                        + flag.label().substring(1),
                flag.reasons().getOrDefault(change.name(), ""));
        work(json, overlay);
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
            String term = flip.line() > 0 ? "Flip at line " + flip.line() : "Flip";
            String caveat = flip.thin() ? " (thin evidence)" : flip.cold() ? " (cold code)" : "";
            json.fact(
                    term,
                    "A: " + FlipWords.brief(flip, flip.inA()),
                    "B: " + FlipWords.brief(flip, flip.inB()) + caveat);
        }
        json.fact("More flips", own.size() > MOST_FLIPS ? Numbers.count(own.size() - MOST_FLIPS) : "");
        List<Observation> seen = observed.getOrDefault(change.name(), List.of());
        for (Observation each : seen.subList(0, Math.min(seen.size(), MOST_FLIPS))) {
            json.fact(
                    "In the compiler's log" + (each.line() > 0 ? ", line " + each.line() : "")
                            + (each.callee().isEmpty() ? "" : ": " + Names.shortMethod(each.callee())),
                    "A: " + ObservedSection.words(each.kind(), each.a()),
                    "B: " + ObservedSection.words(each.kind(), each.b()));
        }
        json.fact("More in the log", seen.size() > MOST_FLIPS ? Numbers.count(seen.size() - MOST_FLIPS) : "");
        return json.build(sources, calls);
    }

    private void work(DetailsJson json, Overlay overlay) {
        WorkDiff work = diff.work();
        if (work.total().isEmpty()) {
            return;
        }
        double[] units = {work.unitsA(), work.unitsB()};
        double[] own = overlay.absent();
        double[] withCallees = overlay.absent();
        for (int side = 0; side < units.length; side++) {
            Counts counts = overlay.sides().get(side);
            WorkSummary.Row row = calls.sides()
                    .get(side)
                    .work()
                    .flatMap(all -> counts == null
                            ? Optional.empty()
                            : all.method(counts.shape().name()))
                    .orElse(null);
            if (row != null) {
                own[side] = row.own() / units[side];
                withCallees[side] = row.withCallees() / units[side];
            }
        }
        json.fact(
                work.operation().isPresent() ? "Work per operation" : "Work per run",
                "its own instructions: " + Sides.describe(own, Numbers::brief),
                "with callees, estimated: " + Sides.describe(withCallees, Numbers::brief));
    }
}
