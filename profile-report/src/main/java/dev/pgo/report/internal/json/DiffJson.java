package dev.pgo.report.internal.json;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.internal.calls.CallChange;
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.report.internal.section.View;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo diff}. */
public record DiffJson(
        double overlap,
        double alignedOverlap,
        double meanMethodOverlap,
        Map<SiteKind, Double> siteOverlap,
        Map<SiteKind, Double> alignedSiteOverlap,
        Map<Status, Integer> methods,
        Map<Status, Tally> byStatus,
        Map<Cause, Tally> byCause,
        NoiseJson noise,
        List<String> emptyRuns,
        Input a,
        Input b,
        List<Mixed> mixtures,
        WorkDiffJson work,
        List<Move> moves,
        List<Change> changes,
        Optional<List<CallChange>> calls,
        DecisionsJson decisions,
        Optional<MemoryDiffJson> memory,
        Optional<TestsJson> tests) {

    record Input(
            String name,
            int fileCount,
            boolean empty,
            double total,
            int methodCount,
            int withoutCounts,
            HeaderJson header,
            List<Skipped> skipped) {}

    record Mixed(
            Mixture.Kind kind, List<String> files, @Nullable String method) {}

    record Move(String method, String part, String kind) {}

    record Change(
            String name,
            Status status,
            Cause cause,
            double distance,
            double shareA,
            double shareB,
            double alignedDistance,
            String source,
            int line,
            Optional<Long> entriesA,
            Optional<Long> entriesB,
            Optional<String> renamedFrom,
            Optional<MethodChange.CodeChange> codeChange) {}

    /** Returns the view of a comparison. Its gates give the limits that tests are held against. */
    public static DiffJson of(SetComparison comparison, List<GateResult> gates, View view) {
        ProfileDiff diff = comparison.pooled();
        Map<Status, Integer> methods = new EnumMap<>(Status.class);
        Map<Status, Tally> byStatus = new EnumMap<>(Status.class);
        for (Status status : Status.values()) {
            methods.put(status, diff.tally(status).methods());
            byStatus.put(status, diff.tally(status));
        }
        Map<Cause, Tally> byCause = new EnumMap<>(Cause.class);
        for (Cause cause : Cause.values()) {
            byCause.put(cause, diff.details().tally(cause));
        }
        return new DiffJson(
                diff.overlap(),
                diff.alignedOverlap(),
                diff.meanMethodOverlap(),
                diff.siteOverlap(),
                diff.details().alignedSiteOverlap(),
                methods,
                byStatus,
                byCause,
                NoiseJson.of(comparison.significance(), view),
                comparison.emptyRuns(),
                input(diff.a(), comparison.runsA()),
                input(diff.b(), comparison.runsB()),
                Json.each(
                        comparison.mixtures(),
                        mixture -> new Mixed(
                                mixture.kind(), List.of(mixture.first(), mixture.second()), mixture.method())),
                WorkDiffJson.of(diff.work(), view),
                Json.each(
                        diff.details().moves(),
                        move -> new Move(move.host(), move.part(), move.isExtracted() ? "extracted" : "inlined")),
                Json.each(view.ranked(diff.changes()), DiffJson::change),
                Optional.of(view.ranked(CallChange.between(diff))).filter(calls -> !calls.isEmpty()),
                DecisionsJson.of(diff, view),
                diff.memory().map(memory -> MemoryDiffJson.of(memory, view)),
                TestsJson.of(comparison, gates, view));
    }

    private static Input input(Side side, int files) {
        return new Input(
                side.name(),
                files,
                side.isEmpty(),
                Json.whole(side.total()),
                side.methods(),
                side.withoutCounts(),
                HeaderJson.of(side.header()),
                side.skipped());
    }

    private static Change change(MethodChange change) {
        return new Change(
                change.name(),
                change.status(),
                change.cause(),
                change.distance(),
                change.shareA(),
                change.shareB(),
                change.alignedDistance(),
                change.source(),
                change.line(),
                entries(change.a()),
                entries(change.b()),
                Optional.ofNullable(change.status() == Status.RENAMED ? change.a() : null)
                        .map(MethodProfile::name),
                Optional.ofNullable(change.codeChange()));
    }

    private static Optional<Long> entries(@Nullable MethodProfile method) {
        return method == null ? Optional.empty() : Calls.entries(method.counts());
    }
}
