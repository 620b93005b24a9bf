package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Optional;

/** The sections of {@code pgo show}. Each adds itself to the document, or nothing where it does not apply. */
public record ShowSections(Document into, ProfileSummary summary, View view) {
    private static final int METHODS = 10;
    private static final int INPUTS = 40;
    private static final int SKIPPED = 5;

    /** Returns the whole report: an overview, or the inside of each listed method. */
    public static Document report(ProfileSummary summary, View view, boolean inside) {
        Document document = new Document();
        ShowSections sections = new ShowSections(document, summary, view);
        sections.verdict();
        if (inside) {
            sections.insides();
            sections.skipped();
            return document;
        }
        sections.header();
        sections.phases();
        sections.hottest();
        sections.skipped();
        // One screen has room for the memory or the work, and whoever measured memory came for that.
        sections.memory();
        if (summary.memory() != null) {
            document.details();
        }
        sections.work();
        document.details();
        sections.workDetails();
        sections.inputs();
        return document;
    }

    /** Adds the verdict and the producer's caveats. */
    public void verdict() {
        List<String> inputs = summary.inputs();
        String subject = inputs.size() == 1 ? inputs.get(0) : "The sum of " + plural(inputs.size(), "profile");
        if (summary.isEmpty()) {
            String listed = plural(summary.methodCount(), "method");
            into.verdict(subject + " is empty: it lists " + listed + " and has no counts.", Tone.BAD);
        } else {
            into.verdict(
                    subject + " has " + totals() + (summary.total() == 1 ? " count" : " counts") + " in "
                            + count(summary.methodsRun()) + " of its " + plural(summary.methodCount(), "method") + ".",
                    Tone.PLAIN);
            into.sentence(HeaderWords.countMeaning(summary.header()), Tone.QUIET);
        }
        UnreachableWords.of(subject, summary.unreachable()).ifPresent(text -> into.sentence(text, Tone.BAD));
        for (Conditions.Ending ending : Conditions.of(summary.header()).endings()) {
            if (!ending.succeeded()) {
                into.sentence(
                        (summary.header().runs() > 1 ? "A run " : "The run ") + CannotTellWords.ending(ending) + ".",
                        Tone.NOTABLE);
            }
        }
        for (String note : summary.header().notes()) {
            into.sentence("Note: " + note, Tone.NOTABLE);
        }
        ProfileSummary.Operation operation = summary.operation();
        if (operation != null) {
            into.sentence(
                    "An operation (op) is one of the " + plural(operation.entries(), "entry", "entries") + " of "
                            + Names.method(operation.method())
                            + ". Figures per operation divide the whole profile by that number.",
                    Tone.PLAIN);
        }
    }

    private String totals() {
        double context = summary.contextSensitiveTotal();
        String plain = count(summary.total() - context);
        return context == 0 ? plain : plain + " plain and " + count(context) + " context-sensitive";
    }

    /** Adds where the counts came from. */
    public void header() {
        Header header = summary.header();
        Table table = new Table();
        fact(table, "Command", HeaderWords.command(header.command()));
        fact(table, "Time", HeaderWords.span(header));
        fact(table, "Runs", count(header.runs()));
        fact(table, "Labels", HeaderWords.labels(header));
        String producer = header.producer().isEmpty() ? "" : ", written by " + header.producer();
        fact(table, "Toolchain", HeaderWords.toolchain(header) + producer);
        fact(table, "Merge", header.recipe());
        into.table(table);
    }

    private static void fact(Table table, String name, String value) {
        if (!value.isEmpty()) {
            table.row().words("", Cell.of(name).in(Tone.QUIET)).words("", value);
        }
    }

    /** Adds each phase's share of the counts. */
    public void phases() {
        Table table = new Table();
        for (ProfileSummary.Phase phase : summary.phases()) {
            table.row()
                    .name("Phase", phase.name())
                    .number("Share", phase.began() ? percent(phase.share()) : "")
                    .number("Counts", phase.began() ? count(phase.total()) : "")
                    .words("", phase.began() ? "" : Cell.of("never began").in(Tone.NOTABLE));
        }
        into.section("Phases", table);
    }

    private void hottest() {
        List<MethodSummary> ran =
                summary.methods().stream().filter(method -> method.total() > 0).toList();
        into.section("Hottest methods", view.table(ran, METHODS, (method, row) -> {
            MethodShape shape = method.shape().graph();
            Optional<Long> calls = Calls.timesCalled(method.counts());
            row.number("Share", percent(method.share()))
                    .number("So far", percent(method.cumulativeShare()))
                    .number(summary.header().toolchain().sampled() ? "Samples" : "Counts", count(method.total()))
                    .number("Calls", calls.map(Numbers::count).orElse(""))
                    .number(
                            "Calls per op",
                            calls.map(times -> perOperation(summary, times)).orElse(""))
                    .method(method.name())
                    .line(shape.source(), shape.line());
        }));
    }

    /** Returns a count per operation, or an empty string if the summary has no operation. */
    static String perOperation(ProfileSummary summary, long count) {
        return summary.operation() == null
                ? ""
                : Numbers.brief(summary.operation().per(count));
    }

    /** Adds where the work went, if the profile counts instructions. */
    public void work() {
        summary.calls().work().ifPresent(work -> new WorkSection(into, summary, work, view).add());
    }

    /** Adds the work by callee, call, class and package. */
    public void workDetails() {
        summary.calls().work().ifPresent(work -> new WorkSection(into, summary, work, view).details());
    }

    private void insides() {
        for (MethodSummary method : view.first(summary.methods(), METHODS)) {
            new MethodSection(into, method, summary, view).add();
        }
        int left = view.leftOut(summary.methods(), METHODS);
        if (left > 0) {
            into.heading(plural(left, "more method matches", "more methods match") + "; --top N lists more.");
        }
    }

    /** Adds the allocated types and sites, and the native sites. */
    public void memory() {
        if (summary.memory() != null) {
            new MemorySection(into, summary.memory(), summary.operation(), view).add();
        }
    }

    /** Adds what a merge was made of. */
    public void inputs() {
        List<Header.Input> inputs = summary.header().inputs();
        Table table = view.atLeast(INPUTS)
                .table(
                        inputs,
                        INPUTS,
                        (input, row) -> row.number("Share", percent(input.share()))
                                .number("Weight", Numbers.brief(input.weight()))
                                .number("Runs", count(input.runs()))
                                .number("Time", HeaderWords.time(input.time()))
                                .name("File", input.name()));
        into.section("Merged from " + plural(inputs.size(), "input"), table);
    }

    /** Adds the code that was not measured. */
    public void skipped() {
        Table table = view.atLeast(SKIPPED)
                .table(
                        summary.skipped(),
                        SKIPPED,
                        (code, row) ->
                                row.name("Code", Cell.method(code.name())).words("Reason", code.reason()));
        into.section("Skipped: not measured, so its counts are unknown", table);
    }
}
