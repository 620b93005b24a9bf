package dev.pgo.report.internal.section;

import dev.pgo.format.model.Header;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.MergeResult.Blend;
import dev.pgo.merge.MergeResult.Day;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Says what a merge used and left out. */
public final class MergeSections {
    private static final int ROWS = 20;
    private static final int ROWS_PER_DAY = 5;

    private final Document document;
    private boolean shortened;

    private record InputRow(String name, String weight, String share) {
        void fill(Table.Row row) {
            row.name("Input", name).number("Weight", weight).number("Share", share);
        }
    }

    private MergeSections(Document document) {
        this.document = document;
    }

    /** Returns the account of a merge that went to the named file. */
    public static Document report(MergeResult result, String output) {
        Header header = result.fresh().header();
        long bad = result.leftOut().stream()
                .filter(input -> input.reason() == Reason.BAD)
                .count();
        MergeSections sections = new MergeSections(new Document());
        sections.document.verdict(
                "Wrote " + output + " from " + Numbers.plural(header.inputs().size(), "profile") + ": "
                        + header.recipe() + "." + (bad == 0 ? "" : " Skipped " + Numbers.plural(bad, "bad file") + "."),
                Tone.PLAIN);
        sections.describe(result, output.endsWith(".prof") && result.hold() == null);
        return sections.document;
    }

    /** Adds what a merge used and left out to another account. */
    static void inputs(Document into, MergeResult result) {
        new MergeSections(into).describe(result, false);
    }

    private void describe(MergeResult result, boolean outputListsInputs) {
        Header header = result.fresh().header();
        Blend blend = result.blend();
        if (blend != null) {
            days(blend, header.inputs().size() <= ROWS ? ROWS : ROWS_PER_DAY);
            carrying(blend);
        } else if (result.fit() == null) {
            Table table = new Table();
            inputRows(header.inputs(), ROWS).forEach(input -> input.fill(table.row()));
            document.table(table);
        }
        if (shortened && outputListsInputs) {
            document.sentence("'pgo show --format json' on the result lists every input.", Tone.PLAIN);
        }
        leftOut(result.leftOut());
    }

    private void days(Blend blend, int rowsPerDay) {
        Table table = new Table();
        LocalDate next = blend.from();
        for (Day day : blend.days()) {
            gap(table, next, day.date().minusDays(1));
            next = day.date().plusDays(1);
            List<InputRow> inputs = inputRows(day.inputs(), rowsPerDay);
            String uncarried = day.uncarriedShare() > 0 ? Numbers.percent(day.uncarriedShare()) : "";
            for (int i = 0; i < inputs.size(); i++) {
                inputs.get(i)
                        .fill(
                                i > 0
                                        ? day(table, "", "", "")
                                        : day(table, day.date().toString(), Numbers.percent(day.share()), uncarried));
            }
        }
        gap(table, next, blend.to());
        document.table(table);
    }

    private static Table.Row day(Table table, String date, String share, String uncarried) {
        return table.row().words("Day", date).number("Day's share", share).number("Not carried", uncarried);
    }

    private static void gap(Table table, LocalDate from, LocalDate to) {
        if (!from.isAfter(to)) {
            new InputRow("(no data)", "", "").fill(day(table, span(from.toString(), to.toString()), "", ""));
        }
    }

    /** Returns a row for each input, or for the largest few and then one for the rest together. */
    private List<InputRow> inputRows(List<Header.Input> inputs, int limit) {
        List<Header.Input> sorted = new ArrayList<>(inputs);
        int shown = inputs.size() <= limit ? inputs.size() : limit - 1;
        if (shown < inputs.size()) {
            sorted.sort(Comparator.comparingDouble(Header.Input::share).reversed());
        }
        List<InputRow> rows = new ArrayList<>();
        for (Header.Input input : sorted.subList(0, shown)) {
            rows.add(new InputRow(input.name(), Numbers.brief(input.weight()), Numbers.percent(input.share())));
        }
        if (shown < inputs.size()) {
            shortened = true;
            double rest =
                    sorted.stream().skip(shown).mapToDouble(Header.Input::share).sum();
            rows.add(new InputRow("and " + Numbers.count(inputs.size() - shown) + " more", "", Numbers.percent(rest)));
        }
        return rows;
    }

    private void carrying(Blend blend) {
        if (blend.editedMethods() > 0) {
            document.sentence(
                    "The code or name of " + Numbers.plural(blend.editedMethods(), "method") + " changed: "
                            + Numbers.percent(blend.carriedShare()) + " of the counts were carried onto the newest"
                            + " code, and " + Numbers.percent(blend.droppedShare()) + " were dropped.",
                    Tone.PLAIN);
        }
        if (blend.addedMethods() > 0) {
            document.sentence(
                    Numbers.plural(blend.addedMethods(), "method is", "methods are")
                            + " new, and scaled up so that older builds do not dilute the counts.",
                    Tone.PLAIN);
        }
    }

    private void leftOut(List<LeftOut> all) {
        Table table = new Table();
        for (Reason reason : List.of(Reason.BEFORE_WINDOW, Reason.BROKEN, Reason.AFTER_WINDOW)) {
            List<LeftOut> inputs = all.stream()
                    .filter(input -> input.reason() == reason)
                    .sorted(Comparator.comparing(LeftOut::detail))
                    .toList();
            if (inputs.size() > ROWS / 2) {
                String days = span(
                        inputs.get(0).detail(), inputs.get(inputs.size() - 1).detail());
                leftOut(table, Numbers.plural(inputs.size(), "profile"), days, reason);
            } else {
                inputs.forEach(input -> leftOut(table, input.name(), input.detail(), reason));
            }
        }
        document.section("Left out", table);
    }

    private static void leftOut(Table table, String input, String day, Reason reason) {
        String why = switch (reason) {
            case BEFORE_WINDOW -> "before the window";
            case AFTER_WINDOW -> "after --as-of";
            case BROKEN -> "looks like a failed run";
            case BAD -> "bad";
        };
        table.row().name("Input", input).words("Day", day).words("Why", why);
    }

    private static String span(String from, String to) {
        return from.equals(to) ? to : from + " to " + to;
    }
}
