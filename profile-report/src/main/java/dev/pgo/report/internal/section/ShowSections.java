package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Skipped;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** The sections of {@code pgo show}. Each adds itself to the document, or nothing where it does not apply. */
public final class ShowSections {
    private static final int METHODS = 10;
    private static final int INPUTS = 40;
    private static final int SKIPPED = 5;

    private final Document into;
    private final ProfileSummary summary;
    private final View view;

    /** Makes sections that go into the given document. */
    public ShowSections(Document into, ProfileSummary summary, View view) {
        this.into = into;
        this.summary = summary;
        this.view = view;
    }

    /** Returns the whole report: an overview, or the inside of each listed method. */
    public static Document report(ProfileSummary summary, View view, boolean inside) {
        Document document = new Document();
        ShowSections sections = new ShowSections(document, summary, view);
        sections.verdict();
        if (inside) {
            sections.insides();
        } else {
            sections.header();
            sections.phases();
            sections.hottest();
            sections.work();
            sections.memory();
        }
        sections.skipped();
        if (!inside) {
            document.details();
            sections.workDetails();
            sections.inputs();
        }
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
        Table table = new Table().words("").words("");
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
            table.row(Cell.of(name).in(Tone.QUIET), value);
        }
    }

    /** Adds each phase's share of the counts. */
    public void phases() {
        Table table = new Table().name("Phase").number("Share").number("Counts").words("");
        for (ProfileSummary.Phase phase : summary.phases()) {
            if (phase.began()) {
                table.row(phase.name(), percent(phase.share()), count(phase.total()), "");
            } else {
                table.row(phase.name(), "", "", Cell.of("never began").in(Tone.NOTABLE));
            }
        }
        into.section("Phases", table);
    }

    private void hottest() {
        List<MethodSummary> ran =
                summary.methods().stream().filter(method -> method.total() > 0).toList();
        ProfileSummary.Operation operation = summary.operation();
        Table table = new Table()
                .number("Share")
                .number("Sum")
                .number(summary.header().toolchain().sampled() ? "Samples" : "Counts")
                .number("Calls")
                .number("Calls per op")
                .name("Method")
                .name("Line");
        for (MethodSummary method : view.first(ran, METHODS)) {
            MethodShape shape = method.shape().graph();
            long entries = method.counts().flow().entries();
            table.row(
                    percent(method.share()),
                    percent(method.cumulativeShare()),
                    count(method.total()),
                    shape.graph().hasEntries() ? count(entries) : "",
                    shape.graph().hasEntries() && operation != null ? Numbers.brief(operation.per(entries)) : "",
                    Cell.method(method.name()),
                    Cell.place(shape.source(), shape.line()));
        }
        into.section("Hottest methods", table);
        view.more(into, ran, METHODS);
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
        int left = summary.methods().size() - view.top().orElse(METHODS);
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
        Table table = new Table()
                .number("Share")
                .number("Weight")
                .number("Runs")
                .number("Time")
                .name("File");
        for (Header.Input input : view.atLeast(INPUTS).first(inputs, INPUTS)) {
            table.row(
                    percent(input.share()),
                    Numbers.brief(input.weight()),
                    count(input.runs()),
                    HeaderWords.time(input.time()),
                    input.name());
        }
        into.section("Merged from " + plural(inputs.size(), "input"), table);
        view.atLeast(INPUTS).more(into, inputs, INPUTS);
    }

    /** Adds the code that was not measured. */
    public void skipped() {
        Table table = new Table().name("Code").words("Reason");
        for (Skipped skipped : view.atLeast(SKIPPED).first(summary.skipped(), SKIPPED)) {
            table.row(Cell.method(skipped.name()), skipped.reason());
        }
        into.section("Skipped: not measured, so its counts are unknown", table);
        view.atLeast(SKIPPED).more(into, summary.skipped(), SKIPPED);
    }
}
