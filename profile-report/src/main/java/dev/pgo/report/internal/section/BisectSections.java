package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.stats.Interval;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.SiteKind;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.merge.bisect.BisectResult.Culprit;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.bisect.BisectResult.Levels;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sections of {@code pgo bisect}. */
public record BisectSections(Document into, BisectResult result, View view) {
    private static final int ROWS = 6;

    /** Returns the whole report. */
    public static Document report(BisectResult result, View view) {
        BisectSections sections = new BisectSections(new Document(), result, view);
        sections.verdict();
        sections.culprits();
        sections.insides();
        return sections.into;
    }

    /** Returns what the search came to, in one sentence or two. */
    public static String headline(BisectResult result) {
        List<String> names = result.names();
        String found = names.size() == 1 ? Names.shortMethod(names.get(0)) : plural(names.size(), "method");
        String good = result.diff().a().name();
        String bad = result.diff().b().name();
        Levels levels = result.levels();
        return switch (result.outcome()) {
            case FOUND -> "The difference comes from the profile of " + found + ".";
            case SPREAD ->
                names.isEmpty()
                        ? "The difference is spread over many methods; no few of them account for a tenth of it."
                        : "Part of the difference comes from the profile of " + found
                                + "; the rest is spread over many methods.";
            case UNDECIDED ->
                (names.isEmpty()
                                ? "No culprit was found"
                                : "One cause is the profile of " + found + ", but there may be more")
                        + ": the command could not tell on the mixes that would show it.";
            case EQUAL_PROFILES -> good + " and " + bad + " have the same counts, so the profile is not the cause.";
            case END_UNTESTABLE -> "The command could not tell on " + good + " or on " + bad + " itself.";
            case GOOD_FAILS -> "The command fails with " + good + ", which should be the good one.";
            case BAD_PASSES ->
                "The command passes with " + bad + " as it does with " + good + ", so the two ends do not differ.";
            case SAME_LEVEL ->
                "The two ends do not differ beyond the noise" + (levels == null ? "." : ": " + levels(levels) + ".");
            case DRIFTING ->
                "The command's result for one and the same profile kept moving, in three attempts at a search.";
            case FLAKY -> "The command is flaky: it both passed and failed with the same profile.";
        };
    }

    /** Adds the answer, and what it rests on. */
    public void verdict() {
        into.verdict(headline(result), result.outcome() == BisectResult.Outcome.FOUND ? Tone.PLAIN : Tone.NOTABLE);
        Levels levels = result.levels();
        if (levels != null && levels.left() != null) {
            into.sentence(
                    "Measured: " + levels(levels) + "."
                            + (result.culprits().isEmpty()
                                    ? ""
                                    : " Once the culprits have their counts from GOOD, " + share(levels.left())
                                            + " of that difference is left."),
                    Tone.PLAIN);
        }
        into.sentence(
                "GOOD is " + result.diff().a().name() + " and BAD is "
                        + result.diff().b().name() + ". They have other counts for "
                        + plural(result.differing(), "method") + "."
                        + (result.scale() == 1
                                ? ""
                                : " GOOD's counts are multiplied by " + Numbers.brief(result.scale())
                                        + " throughout, to be on BAD's scale.")
                        + " The search took " + plural(result.steps(), "step") + " and " + plural(result.runs(), "run")
                        + " of the command.",
                Tone.QUIET);
    }

    /** Adds the sets of culprits. */
    public void culprits() {
        Table table = new Table();
        for (Culprit set : result.culprits()) {
            int others = set.methods().size() - 1;
            String harm = others == 0 ? "by itself" : "only together with the next" + (others == 1 ? "" : " " + others);
            for (String name : set.methods()) {
                boolean first = name.equals(set.methods().get(0));
                table.row()
                        .method(name)
                        .words("Share of the gap", first ? share(set.share()) : "")
                        .words("It causes the difference", first ? harm : "");
            }
        }
        into.section("Culprits", table);
    }

    /** Adds what changed inside each culprit. */
    public void insides() {
        for (String name : result.names()) {
            into.heading("Inside ", name, "");
            into.table(view.table(result.inside(name), ROWS, (each, row) -> {
                Difference.Odds odds = each.odds();
                row.words("Place", what(each))
                        .name("", Cell.method(each.value()))
                        .line(each.source(), each.line())
                        .number("GOOD", odds == null ? count(each.good()) : Numbers.percent(odds.good()))
                        .number("BAD", odds == null ? count(each.bad()) : Numbers.percent(odds.bad()))
                        .quote(view.quote(name, each.source(), each.line()));
            }));
            new FlipTable(into, view, "In GOOD", "In BAD").add(result.flips(name), ROWS);
        }
        if (result.differences().values().stream()
                        .flatMap(List::stream)
                        .anyMatch(each -> (each.kind() == Difference.Kind.COUNTER
                                        || each.site() == SiteKind.CALL_TARGET
                                        || each.site() == SiteKind.VALUE)
                                && each.line() == 0
                                && each.sampledAt() == null)
                && !into.parts().contains(new Document.Sentence(FlipWords.PLACES, Tone.QUIET))) {
            into.sentence(FlipWords.PLACES, Tone.QUIET);
        }
    }

    private static String what(Difference difference) {
        Place line = difference.sampledAt();
        if (line != null && line.isLine()) {
            return (difference.value().isEmpty() ? "line " : "calls at ") + Names.place(line);
        }
        return switch (difference.kind()) {
            case ONLY_IN_GOOD -> "a version of its code that only GOOD has";
            case ONLY_IN_BAD -> "a version of its code that only BAD has";
            case COUNTER -> "#" + difference.place();
            case ENTRIES -> "its calls";
            case BRANCH -> {
                int to = difference.odds() == null ? 0 : difference.odds().toLine();
                yield to == 0 ? "one side of a branch" : "branch to line " + to;
            }
            case SITE -> site(difference);
        };
    }

    /** Returns the words that go before the target, size or type that a site saw. */
    private static String site(Difference difference) {
        String number = difference.line() > 0 ? "" : " #" + difference.place();
        return switch (Objects.requireNonNull(difference.site())) {
            case VALUE -> "copy" + number + " of size";
            case ALLOCATION, NATIVE -> "allocation" + number + " of";
            case RECEIVER -> "call" + number + " on";
            default -> "call" + number + " to";
        };
    }

    private static String levels(Levels levels) {
        return figure(levels.good()) + " with GOOD and " + figure(levels.bad()) + " with BAD"
                + (levels.noise() == 0 ? "" : ", +/- " + figure(levels.noise()) + " from run to run");
    }

    private static String figure(double value) {
        double size = Math.abs(value);
        return Numbers.decimal(
                value, size == Math.rint(size) ? 0 : Math.max(0, 3 - (int) Math.floor(Math.log10(size))));
    }

    private static String share(@Nullable Interval share) {
        if (share == null) {
            return "";
        }
        String value = whole(share.value());
        return whole(share.low()).equals(whole(share.high()))
                ? value
                : value + " (95% interval " + whole(share.low()) + " to " + whole(share.high()) + ")";
    }

    private static String whole(double share) {
        return Math.round(100 * share) + "%";
    }
}
