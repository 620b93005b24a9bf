package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static java.util.stream.Collectors.joining;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.report.internal.words.Names;
import java.util.function.UnaryOperator;

/** A flip in plain words. */
public final class FlipWords {
    /** Says what a numbered place is. */
    public static final String PLACES =
            "#N is a counted place in a method. With --code BUILD, reports give its file and line.";

    private FlipWords() {}

    /** Returns what is decided, in a word or two. */
    public static String kind(Flip flip) {
        return switch (flip.kind()) {
            case BRANCH -> "branch";
            case NEVER_TAKEN -> "never taken";
            case RECEIVER -> "call target";
            case HOTNESS -> "hot code";
            case VALUE -> "copy size";
            case INLINE -> "inlining";
        };
    }

    /** Returns why a flip is set aside, or an empty string if it matters. */
    public static String doubt(Flip flip) {
        return flip.thin() ? "too few counts to be sure" : flip.cold() ? "the code rarely runs" : "";
    }

    /** Returns one side of a flip, with names that lack their packages. */
    public static String brief(Flip flip, Choice choice) {
        return words(flip, choice, Names::shortType);
    }

    /** Returns one side of a flip, with whole names. */
    public static String full(Flip flip, Choice choice) {
        return words(flip, choice, Names::type);
    }

    private static String words(Flip flip, Choice choice, UnaryOperator<String> names) {
        if (choice instanceof Choice.Way way) {
            return (way.share() == 0 ? "never" : finePercent(way.share()))
                    + (way.line() != 0 ? " to line " + way.line() : " to offset " + way.offset());
        } else if (choice instanceof Choice.Counter counter) {
            return "#" + counter.index()
                    + (counter.ofTop() == 0
                            ? " never ran"
                            : " ran " + finePercent(counter.ofTop()) + " as often as the busiest place");
        } else if (choice instanceof Choice.Counters two) {
            double first = two.firstCount() / (two.firstCount() + two.secondCount());
            return finePercent(first) + " went to #" + two.first() + " and " + finePercent(1 - first) + " to #"
                    + two.second();
        } else if (choice instanceof Choice.Lines two) {
            return finePercent(two.share()) + " at " + Names.place(two.first()) + " and " + finePercent(1 - two.share())
                    + " at " + Names.place(two.second());
        } else if (choice instanceof Choice.Tests tests) {
            return tests(
                    tests,
                    flip.kind() == Flip.Kind.VALUE ? size -> size + (size.equals("1") ? " byte" : " bytes") : names);
        }
        return (flip.callee().isEmpty() ? "" : "the call of " + names.apply(flip.callee()) + " is ")
                + heat((Choice.Heat) choice);
    }

    private static String tests(Choice.Tests tests, UnaryOperator<String> names) {
        String top =
                names.apply(tests.top().name()) + " (" + finePercent(tests.top().share()) + ")";
        if (tests.basis() == Choice.Basis.ONE_TARGET) {
            return "only one method can be called";
        }
        if (tests.tested().isEmpty()) {
            return tests.basis() == Choice.Basis.NOT_HOT
                    ? "no fast path: not hot"
                    : "no fast path; the most common is " + top;
        }
        return tests.tested().stream()
                .map(value -> names.apply(value.name()) + " (" + finePercent(value.share()) + ")")
                .collect(joining(", then ", "fast path for ", ""));
    }

    private static String heat(Choice.Heat heat) {
        if (!heat.listed()) {
            return "not in the profile";
        }
        return (heat.hot() ? "hot (" : "not hot (") + (heat.share() == 0 ? "no" : finePercent(heat.share()) + " of")
                + " counts)";
    }
}
