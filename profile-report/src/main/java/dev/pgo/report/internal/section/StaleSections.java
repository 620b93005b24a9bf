package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.stale.Staleness;
import dev.pgo.diff.stale.Staleness.Fate;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report of {@code pgo diff --onto}, and what {@code pgo merge --onto} adds to its account. */
public final class StaleSections {
    private static final int ROWS = 8;

    private StaleSections() {}

    /** Returns the report of {@code pgo diff --onto}. */
    public static Document report(Staleness stale, @Nullable Double limit, View view) {
        Document into = new Document();
        if (limit != null && stale.exceeds(limit)) {
            into.verdict("FAILED: " + gateFailed(stale, limit), Tone.BAD);
        } else if (limit != null) {
            into.verdict("PASSED: " + option(limit) + ".", Tone.GOOD);
        }
        if (stale.methods().isEmpty()) {
            into.verdict(stale.buildName() + " would use all of " + stale.profileName() + ".", Tone.GOOD);
            newCode(into, stale);
            return into;
        }
        into.verdict(
                finePercent(stale.share()) + " of " + stale.profileName() + " is stale: " + stale.buildName()
                        + " would not use the records of "
                        + plural(stale.methods().size(), "method") + ".",
                Tone.NOTABLE);
        Staleness.Mismatch mismatch = stale.mismatch();
        if (mismatch != null) {
            into.sentence(why(mismatch), Tone.NOTABLE);
        }
        methods(into, stale, view);
        if (stale.carriedShare() > 0 && (mismatch == null || mismatch.cause() != Staleness.Cause.OTHER_PROGRAM)) {
            into.sentence(
                    "'pgo merge --onto' would carry " + finePercent(stale.carriedShare())
                            + " of the counts onto this build, and lose " + finePercent(stale.lostShare()) + ".",
                    Tone.PLAIN);
        }
        caveats(into, stale);
        return into;
    }

    /** Returns what {@code pgo merge --onto} did, after the account of a hold or a fit if there is one. */
    public static Document account(@Nullable Document first, Staleness stale, View view) {
        Document into = new Document();
        if (first != null) {
            // Counts that were lost are no detail, so the first account must not start its details before them.
            into.append(view.all() ? first : first.summary());
            into.heading("Carrying the counts onto the build");
        }
        carrying(into, stale, view);
        return into;
    }

    private static void carrying(Document into, Staleness stale, View view) {
        if (stale.methods().isEmpty()) {
            into.verdict("Nothing was stale: " + stale.buildName() + " uses every record as it is.", Tone.GOOD);
            newCode(into, stale);
            return;
        }
        into.verdict(
                finePercent(stale.share()) + " of the counts were stale for " + stale.buildName() + ". "
                        + finePercent(stale.carriedShare()) + " were carried onto its code and "
                        + finePercent(stale.lostShare()) + " were lost. New code got "
                        + finePercent(stale.guessedShare()) + ", guessed from the counts around it.",
                Tone.PLAIN);
        if (stale.mismatch() != null) {
            into.sentence(why(stale.mismatch()), Tone.NOTABLE);
        }
        methods(into, stale, view);
        into.table(view.table(
                stale.extracted(),
                ROWS / 2,
                (part, row) -> row.name("New method", Cell.method(part.name()))
                        .name("Took counts from", Cell.method(part.from()))));
        caveats(into, stale);
        newCode(into, stale);
    }

    /** Says why {@code --max-stale} failed. */
    public static String gateFailed(Staleness stale, double limit) {
        return finePercent(stale.share()) + " of the counts are stale, above " + option(limit) + ".";
    }

    private static String option(double limit) {
        return "--max-stale " + Numbers.limit(limit);
    }

    /** Warns of a build under {@code --code} that is not quite the one that was trained. */
    public static String misfit(String build, String profile, int methods, double share) {
        return build + " is not quite the build that " + profile + " came from: "
                + plural(methods, "method has", "methods have") + " other code there. Those have " + finePercent(share)
                + " of the counts, and get no code from it.";
    }

    private static void methods(Document into, Staleness stale, View view) {
        into.table(view.table(
                stale.methods(),
                ROWS,
                (method, row) -> row.number("Share", finePercent(method.share()))
                        .number("Lost", method.lost() == 0 ? "" : finePercent(method.lost()))
                        .number("Guessed", method.guessed() == 0 ? "" : finePercent(method.guessed()))
                        .method(method.name())
                        .line(method.source(), method.line())
                        .words("Why", why(method))));
    }

    private static String why(Staleness.Method method) {
        String now = Names.shortestMethod(method.newName());
        String change = switch (method.status()) {
            case MATCHED -> "moved to other lines";
            case SKEWED -> "edited";
            default ->
                now.equals(Names.shortestMethod(method.name()))
                        ? method.guessed() > 0 ? "edited, and has a new symbol" : "has a new symbol"
                        : "renamed to " + now;
        };
        return switch (method.fate()) {
            case CARRIED -> change;
            case DELETED -> "deleted";
            case REWRITTEN -> "rewritten";
            case NO_CODE -> change + "; its old code is unknown";
            case OUTSIDE_BUILD -> "not in this build";
        };
    }

    private static String why(Staleness.Mismatch mismatch) {
        return switch (mismatch.cause()) {
            case OTHER_PROGRAM ->
                "The profile seems to be of another program: the build has hardly any of its methods. Check both paths.";
            case OTHER_FLAGS ->
                "Most methods that branch have another flow graph, which edits rarely cause. Check that both builds have"
                        + " the same compiler, optimisation level and defines.";
            case OTHER_NAMES ->
                "Most of these methods have another symbol: the profile has " + mismatch.name()
                        + " where the build has "
                        + mismatch.newName()
                        + ". Names hold the source's path as the compiler was given it, and in Rust"
                        + " the crate's version, features and compiler. The compiler uses such counts only once they are carried.";
        };
    }

    private static void caveats(Document into, Staleness stale) {
        List<Staleness.Method> noCode = stale.with(Fate.NO_CODE);
        if (!noCode.isEmpty()) {
            into.sentence(
                    plural(noCode.size(), "edited method")
                            + " cannot be carried without the old code. Give --code with the"
                            + " build that was trained.",
                    Tone.NOTABLE);
        }
        List<Staleness.Method> outside = stale.with(Fate.OUTSIDE_BUILD);
        if (!outside.isEmpty()) {
            into.sentence(
                    plural(outside.size(), "method is", "methods are")
                            + " from sources that the build does not have, which may"
                            + " belong to another part of the program. Carrying leaves those records as they are.",
                    Tone.QUIET);
        }
    }

    private static void newCode(Document into, Staleness stale) {
        if (stale.unknownMethods() > 0) {
            into.sentence(
                    plural(stale.unknownMethods(), "method of the build has", "methods of the build have")
                            + " no record, which the compiler takes as unknown and not as cold.",
                    Tone.QUIET);
        }
    }
}
