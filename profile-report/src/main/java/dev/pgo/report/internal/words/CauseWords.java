package dev.pgo.report.internal.words;

import dev.pgo.diff.score.Cause;

/** What the causes of a gap mean. */
public final class CauseWords {
    private CauseWords() {}

    /** Returns a cause in a few words. A method without samples may still have run, or have called others. */
    public static String label(Cause cause, boolean sampled) {
        return switch (cause) {
            case APPEARED -> sampled ? "sampled only in B" : cause.words();
            case VANISHED -> sampled ? "sampled only in A" : cause.words();
            case CHANGED_INSIDE -> sampled ? "other lines sampled" : cause.words();
            default -> cause.words();
        };
    }

    /** Returns a clause on a method that has this cause. */
    public static String meaning(Cause cause, boolean sampled) {
        return switch (cause) {
            case RAN_MORE -> "it has a larger share of B's " + (sampled ? "samples" : "counts") + " than of A's";
            case RAN_LESS -> "it has a smaller share of B's " + (sampled ? "samples" : "counts") + " than of A's";
            case CHANGED_INSIDE ->
                sampled ? "its samples fall on other lines" : "its branches or loops went another way";
            case SAME_COUNTS -> "only the rest grew or shrank";
            case CODE_CHANGED -> "it has the same name and other code";
            case RENAMED -> "it has the same code and another name";
            case APPEARED -> sampled ? "no sample of A fell in its own code" : "A lacks it, or never ran it";
            case VANISHED -> sampled ? "no sample of B fell in its own code" : "B lacks it, or never ran it";
            case NOT_MEASURED -> "one side has no counts for it";
            case UNCHANGED -> "it has the same share of both";
            case CODE_MOVED -> "code moved between it and another method";
        };
    }
}
