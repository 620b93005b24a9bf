package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.Amount;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.html.view.Page.Figure;
import dev.pgo.report.internal.section.ShowSections;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** The words of the page of one profile. */
final class ShowPage {
    private static final double MOST_COUNTS = 0.9;

    private ShowPage() {}

    static Page of(ProfileSummary summary, View view) {
        Page page = new Page("show", summary.inputs().get(0));
        new ShowSections(page.section("verdict"), summary, view).verdict();
        new ShowSections(page.section("phases"), summary, view).phases();
        if (summary.methods().size() == summary.methodCount()) {
            new ShowSections(page.section("work"), summary, view).work();
            new ShowSections(page.section("own"), summary, view).workDetails();
        }
        new ShowSections(page.section("memory"), summary, view).memory();
        new ShowSections(page.section("skipped"), summary, view).skipped();
        page.section("about").heading("Where the counts came from");
        ShowSections about = new ShowSections(page.section("about"), summary, view);
        about.header();
        about.inputs();

        List<MethodSummary> methods = summary.methods();
        if (methods.size() < summary.methodCount()) {
            String selected = Numbers.plural(methods.size(), "selected method");
            page.section("verdict").sentence("This page shows only the " + selected + ".", Tone.PLAIN);
        } else if (!summary.isEmpty()) {
            MethodSummary hottest = methods.get(0);
            long few = methods.stream()
                    .filter(method -> method.cumulativeShare() < MOST_COUNTS)
                    .count();
            page.add(new Figure("Methods that ran", count(summary.methodsRun()), "of " + count(methods.size())));
            page.add(new Figure("Hottest method", percent(hottest.share()), Names.shortestMethod(hottest.name())));
            page.add(new Figure("Hot methods", count(few + 1), "hold 90% of the counts"));
        }
        MemorySummary memory = summary.memory();
        if (memory != null) {
            page.add(amount(summary, "Heap allocated", memory.allocated()));
            page.add(amount(summary, "Native memory leaked", memory.nativeLeaked()));
        }
        return page;
    }

    private static Figure amount(ProfileSummary summary, String label, Amount amount) {
        ProfileSummary.Operation operation = summary.operation();
        return operation == null
                ? new Figure(label, bytes(amount.bytes()), "in all")
                : new Figure(label, bytes(operation.per(amount.bytes())), "per operation");
    }
}
