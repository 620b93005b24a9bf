package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.format.model.Header;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Move;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.UpdateWords;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The account of {@code pgo merge --hold}, for someone who must approve the new profile: what happened, how sure that is,
 * what the compiler will do differently, and what would be a reason to refuse.
 */
public final class HoldSections {
    private static final int UPDATES = 15;
    private static final int STORIES = 5;
    private static final int WAITING = 3;
    private static final int DECISIONS = 3;

    /** A second story is in the verdict if it is at least this large beside the first. */
    private static final double ALSO_NEWS = 0.25;

    /** Methods with less than this share of the counts are no reason to refuse. */
    private static final double SLIGHT = 0.001;

    private final Document into;
    private final MergeResult result;
    private final HoldAccount hold;
    private final List<HoldNews> news;
    private final View view;

    private HoldSections(Document into, MergeResult result, HoldAccount hold, View view) {
        this.into = into;
        this.result = result;
        this.hold = hold;
        this.view = view;
        news = HoldNews.of(hold);
    }

    /** Returns the whole account. */
    public static Document report(MergeResult result, View view) {
        Document into = new Document();
        HoldAccount hold = result.hold();
        into.verdict(
                headline(result),
                hold == null ? Tone.PLAIN : hold.unchanged() && hold.waiting().isEmpty() ? Tone.GOOD : Tone.NOTABLE);
        if (hold == null) {
            into.details();
        } else {
            new HoldSections(into, result, hold, view).add();
        }
        into.heading("The new counts are " + source(result));
        MergeSections.inputs(into, result);
        return into;
    }

    /** Returns the news in one sentence. */
    public static String headline(MergeResult result) {
        HoldAccount hold = result.hold();
        if (hold == null) {
            return "Wrote the first profile, which is " + source(result) + ".";
        }
        if (hold.rewritten()) {
            return hold.published()
                    + " keeps its counts, and is written anew so that the newest runs' compiler can read it.";
        }
        if (hold.unchanged()) {
            return hold.waiting().isEmpty()
                    ? "Nothing to update: " + hold.published() + " stays as it is."
                    : hold.published() + " stays as it is for now. "
                            + plural(hold.waiting().size(), "method has moved and is", "methods have moved and are")
                            + " waiting for more days.";
        }
        List<HoldNews> news = HoldNews.of(hold);
        return "Update for " + hold.published() + ": "
                + news.stream()
                        .limit(2)
                        .filter(story ->
                                story.size(hold) >= ALSO_NEWS * news.get(0).size(hold))
                        .map(story -> story.clause(hold))
                        .collect(joining("; "))
                + ".";
    }

    /** Returns what the new counts are, as in "the average of the 3 days up to 2026-03-04". */
    private static String source(MergeResult result) {
        MergeResult.Blend blend = result.blend();
        List<Header.Input> inputs = result.fresh().header().inputs();
        if (blend == null) {
            return inputs.size() == 1
                    ? "taken from " + inputs.get(0).name()
                    : "the sum of " + plural(inputs.size(), "profile");
        }
        LocalDate last = blend.days().get(blend.days().size() - 1).date();
        return blend.days().size() == 1
                ? "taken from the runs of " + last
                : "the average of " + blend.days().size() + " days up to " + last;
    }

    private void add() {
        if (hold.unchanged()) {
            into.sentence(
                    (hold.waiting().isEmpty() ? "No method's code changed, nor its behaviour beyond noise. " : "")
                            + "The new counts, " + source(result) + ", overlap the published ones "
                            + finePercent(hold.overlap()) + ".",
                    Tone.QUIET);
            unseen();
        } else {
            into.sentence(
                    plural(hold.updates().size(), "method gets", "methods get") + " an update and " + count(hold.held())
                            + " keep their counts. The profile's overlap with the new counts goes from "
                            + finePercent(hold.publishedOverlap()) + " to " + finePercent(hold.overlap()) + ".",
                    Tone.PLAIN);
            happened();
            certainty();
            compiler();
            objections();
        }
        Table waiting = view.table(
                hold.waiting(),
                WAITING,
                (update, row) -> row.method(update.name()).words("On the newest day", UpdateWords.why(update, hold)));
        into.section("Moved, and waiting for more days", waiting);
        into.details();
        updates();
    }

    private void happened() {
        Table table = view.table(
                news,
                STORIES,
                (story, row) -> row.number("Before", finePercent(story.before()))
                        .number("Now", finePercent(story.now()))
                        .number("Methods", count(story.updates().size()))
                        .words("", story.what())
                        .name("Above all", Cell.method(story.updates().get(0).name())));
        into.section("What happened", table);
        into.sentence("Before and Now are on one scale: 100% is all the counts of the larger profile.", Tone.QUIET);
    }

    private void certainty() {
        into.heading("How sure that is");
        Update largest = news.stream()
                .filter(story -> story.kind().isBehaviour())
                .map(story -> story.updates().get(0))
                .findFirst()
                .orElse(null);
        if (largest == null) {
            into.sentence(
                    "No method's behaviour changed beyond noise, so the update does not rest on a measurement.",
                    Tone.PLAIN);
            return;
        }
        Move move = Objects.requireNonNull(largest.move());
        HoldAccount.Noise noise = hold.noise();
        String unit = noise.daily() ? "day" : "run";
        String all = move.observations() == 2 ? "both " + unit + "s" : "all " + plural(move.observations(), unit);
        String seen = move.observations() < 2
                ? ""
                : ", on "
                        + (move.agreeing() == move.observations()
                                ? all
                                : move.agreeing() + " of " + plural(move.observations(), unit));
        String name = Names.shortestMethod(largest.name());
        into.sentence(
                (move.share() ? "In " + name + "," : name) + " " + UpdateWords.why(largest, hold) + seen + ".",
                Tone.PLAIN);
        String chance = "a change by a factor of " + Numbers.brief(move.noise()) + " at most";
        into.sentence(
                (noise.observations() < 2
                                ? "One profile cannot show how much runs vary, so chance is assumed to explain "
                                        + chance + "."
                                : "Going by the last " + plural(noise.observations(), unit) + ", chance could explain "
                                        + chance + ".")
                        + (hold.tolerance() == 1 ? "" : " --tolerance is " + Numbers.brief(hold.tolerance()) + "."),
                Tone.PLAIN);
    }

    private void compiler() {
        ProfileDiff effect = hold.diffWith(result.profile());
        List<Flip> flips = effect.flipsThatMatter();
        into.heading("What the compiler will do differently");
        if (news.stream()
                .anyMatch(story -> story.kind() == HoldNews.Kind.EDITED
                        || story.kind() == HoldNews.Kind.ADDED
                        || story.kind() == HoldNews.Kind.RENAMED)) {
            into.sentence(
                    "It gets counts for new, edited or renamed code, for which the published profile has none that it can use.",
                    Tone.PLAIN);
        }
        into.sentence(
                flips.isEmpty()
                        ? "By a model of the compiler, no decision that matters changes. Updated methods may still get other machine code."
                        : "By a model of the compiler, "
                                + plural(flips.size(), "decision changes:", "decisions change:"),
                Tone.PLAIN);
        new FlipTable(into, view, "Before", "Now").add(flips, DECISIONS);
    }

    private void objections() {
        into.heading("What would be a reason to refuse");
        int before = into.parts().size();
        share(HoldNews.Kind.STOPPED)
                .ifPresent(story -> objection("Refuse if production still runs " + first(story)
                        + ". The compiler would treat that code as cold, which makes it slow."));
        share(HoldNews.Kind.DELETED)
                .ifPresent(story -> objection(
                        "Refuse if nobody deleted " + first(story) + ": the training then missed that code."));
        news.stream()
                .filter(story -> story.kind() == HoldNews.Kind.MARKED)
                .forEach(story -> objection("Refuse if nobody meant to change the marker of " + first(story) + "."));
        if (news.stream().anyMatch(story -> story.kind().isBehaviour())) {
            objection(
                    hold.noise().observations() < 2
                            ? "Refuse if this run was not typical. No second one confirms it."
                            : "Refuse if real use has not changed in this way: the training or its input then changed by mistake.");
        }
        long lost = result.leftOut().stream()
                .filter(input ->
                        input.reason() == MergeResult.Reason.BAD || input.reason() == MergeResult.Reason.BROKEN)
                .count();
        if (lost > 0) {
            objection("Refuse if the profile needs the " + plural(lost, "input")
                    + " left out for being unreadable or a failed run.");
        }
        if (hold.unseen().share() >= SLIGHT) {
            objection("Refuse if the training should have run every program, or if its files are another project's.");
        }
        if (into.parts().size() == before) {
            objection("None was found. The update does not rest on a change in behaviour.");
        }
        unseen();
    }

    private void objection(String text) {
        into.sentence(text, Tone.PLAIN);
    }

    private Optional<HoldNews> share(HoldNews.Kind kind) {
        return news.stream()
                .filter(story -> story.kind() == kind && story.before() >= SLIGHT)
                .findFirst();
    }

    private static String first(HoldNews story) {
        return CodeWords.some(story.updates().stream().map(Update::name).toList());
    }

    private void unseen() {
        if (hold.unseen().methods() > 0) {
            into.sentence(
                    "A program or library has no file on the newest day, so "
                            + plural(hold.unseen().methods(), "method keeps its", "methods keep their") + " counts ("
                            + finePercent(hold.unseen().share()) + " of all).",
                    Tone.NOTABLE);
        }
    }

    private void updates() {
        List<Update> ranked = hold.updates().stream()
                .sorted(comparingDouble(update -> -HoldNews.size(update, hold)))
                .toList();
        into.section("Each updated method", view.table(ranked, UPDATES, (update, row) -> {
            String before = update.reason() == Update.Reason.ADDED ? "" : finePercent(HoldNews.before(update, hold));
            String now = update.reason() == Update.Reason.DELETED ? "" : finePercent(HoldNews.now(update, hold));
            row.number("Before", before)
                    .number("Now", now)
                    .method(update.name())
                    .words("Why", UpdateWords.why(update, hold));
        }));
    }
}
