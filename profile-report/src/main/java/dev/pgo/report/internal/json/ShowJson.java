package dev.pgo.report.internal.json;

import dev.pgo.diff.internal.summary.MethodDetail;
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.report.internal.section.View;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo show}. */
public record ShowJson(
        int formatVersion,
        List<String> files,
        HeaderJson header,
        boolean empty,
        double total,
        double contextSensitiveTotal,
        List<String> unreachable,
        int methodCount,
        int methodsRun,
        List<ProfileSummary.Phase> phaseTotals,
        Optional<ProfileSummary.Operation> per,
        List<Entry> methods,
        List<Skipped> skipped,
        Optional<MemoryJson> memory,
        Optional<WorkJson> work,
        Optional<List<TestsJson.Measured>> tests) {

    record Entry(
            String name,
            String schema,
            String source,
            int line,
            @Nullable Long entries,
            Optional<Double> entriesPerOperation,
            boolean withoutCounts,
            double total,
            double share,
            double cumulativeShare,
            List<MethodDetail.BlockCount> blocks,
            List<MethodDetail.EdgeCount> edges,
            List<SiteCounts> sites,
            List<Neighbour> callers,
            List<Neighbour> callees) {}

    record SiteCounts(
            int offset,
            int line,
            String kind,
            String target,
            boolean sampled,
            long total,
            long other,
            List<ValueCount> values) {}

    record ValueCount(String name, long count, Optional<Long> bytes) {}

    record Neighbour(String name, long count, Optional<Boolean> estimate) {}

    /** Returns the view of a profile. */
    public static ShowJson of(ProfileSummary summary, View view) {
        return new ShowJson(
                ProfileWriter.FORMAT_VERSION,
                summary.inputs(),
                HeaderJson.withOldCommandLine(summary.header()),
                summary.isEmpty(),
                Json.whole(summary.total()),
                Json.whole(summary.contextSensitiveTotal()),
                summary.unreachable(),
                summary.methodCount(),
                summary.methodsRun(),
                summary.phases(),
                Optional.ofNullable(summary.operation()),
                Json.each(view.ranked(summary.methods()), method -> entry(method, summary)),
                summary.skipped(),
                Optional.ofNullable(summary.memory()).map(memory -> MemoryJson.of(memory, summary, view)),
                summary.calls().work().map(work -> WorkJson.of(work, summary, view)),
                TestsJson.of(summary, view));
    }

    /** Returns an amount per operation, if the summary has one. */
    static Optional<Double> per(ProfileSummary summary, long amount) {
        return Optional.ofNullable(summary.operation()).map(operation -> operation.per(amount));
    }

    private static Entry entry(MethodSummary method, ProfileSummary summary) {
        MethodShape shape = method.shape();
        MethodDetail detail = MethodDetail.of(method.counts());
        Long entries = Calls.entries(method.counts()).orElse(null);
        return new Entry(
                method.name(),
                HexFormat.of().toHexDigits(shape.schema()),
                shape.source(),
                shape.line(),
                entries,
                entries == null ? Optional.empty() : per(summary, entries),
                shape.counterCount() == 0,
                Json.whole(method.total()),
                method.share(),
                method.cumulativeShare(),
                detail.blocks(),
                detail.edges(),
                Json.each(detail.sites(), ShowJson::site),
                Json.each(summary.calls().callers(method.name()), ShowJson::neighbour),
                Json.each(summary.calls().callees(method.name()), ShowJson::neighbour));
    }

    private static Neighbour neighbour(Calls.Neighbour method) {
        return new Neighbour(method.name(), method.count(), method.isEstimate() ? Optional.of(true) : Optional.empty());
    }

    private static SiteCounts site(MethodDetail.SiteCounts counts) {
        Site site = counts.site();
        boolean hasBytes = site.kind() == SiteKind.ALLOCATION || site.kind() == SiteKind.NATIVE;
        return new SiteCounts(
                site.offset(),
                site.line(),
                site.kind().label(),
                site.target(),
                site.sampled(),
                counts.total(),
                counts.other(),
                Json.each(
                        counts.values(),
                        value -> new ValueCount(
                                value.name(),
                                value.count(),
                                hasBytes ? Optional.of(value.bytes()) : Optional.empty())));
    }
}
