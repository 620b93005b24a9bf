package dev.pgo.report;

import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.stale.Staleness;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.merge.BlendForecast;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Namesakes;
import dev.pgo.report.internal.html.HtmlPages;
import dev.pgo.report.internal.json.BisectJson;
import dev.pgo.report.internal.json.DiffJson;
import dev.pgo.report.internal.json.HoldJson;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.json.ShowJson;
import dev.pgo.report.internal.json.StabilityJson;
import dev.pgo.report.internal.json.StaleJson;
import dev.pgo.report.internal.markdown.MarkdownLayout;
import dev.pgo.report.internal.notice.Notices;
import dev.pgo.report.internal.section.BisectSections;
import dev.pgo.report.internal.section.DiffSections;
import dev.pgo.report.internal.section.FitSections;
import dev.pgo.report.internal.section.GateVerdict;
import dev.pgo.report.internal.section.HoldSections;
import dev.pgo.report.internal.section.MergeSections;
import dev.pgo.report.internal.section.ShowSections;
import dev.pgo.report.internal.section.StabilitySections;
import dev.pgo.report.internal.section.StaleSections;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.text.TextLayout;
import dev.pgo.report.internal.words.MergeWarnings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes the reports of {@code pgo show}, {@code diff} and {@code stability} in one format. Lines end in {@code \n},
 * and an HTML page declares itself UTF-8. The writer is left open. An instance serves one thread at a time.
 *
 * <pre>{@code
 * Reports.as(Format.MARKDOWN).top(5).diff(comparison, writer);
 * }</pre>
 */
public final class Reports {
    private static final int DEFAULT_WIDTH = 100;

    /** The lines of one screen, less two for remarks on the inputs. */
    private static final int SCREEN = 38;

    private final Format format;
    private final View view;
    private final TextLayout layout;

    private Reports(Format format, View view, TextLayout layout) {
        this.format = format;
        this.view = view;
        this.layout = layout;
    }

    /** Returns reports with lists of their usual length and no source lines. Text is 100 wide, without colour. */
    public static Reports as(Format format) {
        return new Reports(
                format,
                new View(OptionalInt.empty(), new Sources(List.of()), false),
                new TextLayout(DEFAULT_WIDTH, false));
    }

    /** Returns reports whose ranked lists have at most so many entries. Without this, JSON lists are whole. */
    public Reports top(int entries) {
        if (entries < 0) {
            throw new IllegalArgumentException("a list cannot have " + entries + " entries");
        }
        return new Reports(format, new View(OptionalInt.of(entries), view.sources(), view.all()), layout);
    }

    /**
     * Returns reports that quote source lines from the files under these folders.
     *
     * @throws dev.pgo.format.support.ProfileException if one is no folder
     */
    public Reports sources(List<Path> folders) {
        return new Reports(format, new View(view.top(), new Sources(folders), view.all()), layout);
    }

    /** Returns full reports. Without this, text is a summary of one screen, and Markdown folds the rest away. */
    public Reports all() {
        return new Reports(format, new View(view.top(), view.sources(), true), layout);
    }

    /** Returns reports whose text fits so many columns, with or without terminal colours. */
    public Reports terminal(int columns, boolean colour) {
        return new Reports(format, view, new TextLayout(columns, colour));
    }

    /** Writes a profile's header, phases, hottest methods and memory. */
    public void show(ProfileSummary summary, Writer out) throws IOException {
        show(summary, false, out);
    }

    /** Writes the blocks, branch odds and sites of each method that a summary selects. */
    public void showMethods(ProfileSummary summary, Writer out) throws IOException {
        show(summary, true, out);
    }

    private void show(ProfileSummary summary, boolean inside, Writer out) throws IOException {
        switch (format) {
            case JSON -> Json.write(ShowJson.of(summary, view), out);
            case HTML -> out.write(HtmlPages.show(summary, view));
            case TEXT, MARKDOWN ->
                write(ShowSections.report(summary, view, inside), inside ? Integer.MAX_VALUE : SCREEN, out);
        }
    }

    /** Writes the comparison of two profiles or two sets of runs. */
    public void diff(SetComparison comparison, Writer out) throws IOException {
        diff(comparison, List.of(), out);
    }

    /** Writes a comparison that starts with the verdict of its gates, and is about what they look at. */
    public void diff(SetComparison comparison, List<GateResult> results, Writer out) throws IOException {
        GateVerdict gates = new GateVerdict(
                results, result -> result.passed() ? Notices.given(result.gate()) : Notices.of(result, comparison));
        switch (format) {
            case JSON -> Json.write(DiffJson.of(comparison, results, view), out);
            case HTML -> out.write(HtmlPages.diff(comparison, gates, view));
            case TEXT, MARKDOWN -> {
                // The command repeats each failure and each mixture of runs on standard error, in up to two lines.
                int warnings =
                        2 * (gates.failed().size() + comparison.mixtures().size());
                View words = new View(view.top(), view.sources(), view.all() || format == Format.MARKDOWN);
                write(DiffSections.report(comparison, gates, words), SCREEN - warnings, out);
            }
        }
    }

    /** Writes how far runs differ and, given a forecast, what blending them would gain. */
    public void stability(Stability stability, @Nullable BlendForecast forecast, Writer out) throws IOException {
        switch (format) {
            case JSON -> Json.write(StabilityJson.of(stability, forecast, view), out);
            case HTML -> out.write(HtmlPages.stability(stability, forecast, view));
            case TEXT, MARKDOWN -> write(StabilitySections.report(stability, forecast, view), SCREEN, out);
        }
    }

    /** Writes the culprits of a bisect, and what changed inside them. */
    public void bisect(BisectResult result, Writer out) throws IOException {
        switch (format) {
            case JSON -> Json.write(BisectJson.of(result, view), out);
            case HTML -> out.write(HtmlPages.bisect(result, view));
            case TEXT, MARKDOWN -> write(BisectSections.report(result, view), out);
        }
    }

    /** Returns what a bisect came to, as its report's first line says it. */
    public static String headline(BisectResult result) {
        return BisectSections.headline(result);
    }

    /** Returns what a hold came to, as its account's first line says it. */
    public static String headline(MergeResult result) {
        return HoldSections.headline(result);
    }

    /** Writes what a merge used and left out. It is Markdown for every format but text. */
    public void merge(MergeResult result, String output, Writer out) throws IOException {
        write(MergeSections.report(result, output), out);
    }

    /** Returns a sentence for each input that a merge skipped as bad, and for each of its findings. */
    public static List<String> warnings(MergeResult result) {
        return MergeWarnings.of(result);
    }

    /**
     * Writes what a fit found, what was carried onto a build, and what a hold took and why. For a merge that did none of
     * these, it says that all of the result is fresh.
     */
    public void hold(MergeResult result, Writer out) throws IOException {
        Account account = account(result);
        switch (format) {
            case JSON -> Json.write(HoldJson.of(result, view), out);
            case HTML -> out.write(account.page().apply(view));
            case TEXT, MARKDOWN -> write(account.words().apply(view), account.screen(), out);
        }
    }

    /** The account of a merge: its words, its HTML page, and the most lines that its summary may take. */
    private record Account(Function<View, Document> words, Function<View, String> page, int screen) {
        static Account plain(String command, String subject, Function<View, Document> words) {
            return new Account(words, shown -> HtmlPages.plain(command, subject, words, shown), Integer.MAX_VALUE);
        }
    }

    /** A hold or a fit decides what is written, so it leads the account, and what was carried onto a build follows. */
    private static Account account(MergeResult result) {
        Account first = fitOrHold(result);
        Staleness onto = result.onto();
        if (onto == null) {
            return first;
        }
        boolean alone = result.fit() == null && result.hold() == null;
        return Account.plain(
                "merge --onto",
                onto.buildName(),
                shown -> StaleSections.account(alone ? null : first.words().apply(shown), onto, shown));
    }

    /** The account of a fit ends with that of its hold. */
    private static Account fitOrHold(MergeResult result) {
        FitAccount fit = result.fit();
        if (fit != null) {
            return Account.plain("merge --fit", fit.target(), shown -> FitSections.report(result, fit, shown));
        }
        return new Account(shown -> HoldSections.report(result, shown), shown -> HtmlPages.hold(result, shown), SCREEN);
    }

    /**
     * Writes how much of a profile a newer build would not use, and where.
     *
     * @param limit the share that may be stale, or null for no gate
     */
    public void stale(Staleness stale, @Nullable Double limit, Writer out) throws IOException {
        switch (format) {
            case JSON ->
                Json.write(
                        new StaleJson.Report(stale.profileName(), stale.buildName(), StaleJson.of(stale, view)), out);
            case HTML ->
                out.write(HtmlPages.plain(
                        "diff --onto", stale.buildName(), shown -> StaleSections.report(stale, limit, shown), view));
            case TEXT, MARKDOWN -> write(StaleSections.report(stale, limit, view), out);
        }
    }

    private void write(Document report, Writer out) throws IOException {
        write(report, Integer.MAX_VALUE, out);
    }

    /** Writes a report whose summary, as text, takes at most so many lines unless the user chose its lists' length. */
    private void write(Document report, int screen, Writer out) throws IOException {
        Namesakes.tellApart(List.of(report), Map.of());
        List<String> lines;
        if (format != Format.TEXT) {
            lines = view.all() ? MarkdownLayout.lines(report) : MarkdownLayout.folded(report);
        } else if (view.all() || view.top().isPresent() || screen == Integer.MAX_VALUE) {
            lines = layout.lines(view.all() ? report : report.summary());
        } else {
            lines = layout.summary(report, screen);
        }
        for (String line : lines) {
            out.write(line);
            out.write('\n');
        }
    }
}
