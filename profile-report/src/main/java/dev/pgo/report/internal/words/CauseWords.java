package dev.pgo.report.internal.words;

import dev.pgo.diff.score.Cause;

/** What the causes of a gap mean. */
public final class CauseWords {
    private CauseWords() {}

    /** Returns a clause on a method that has this cause. */
    public static String meaning(Cause cause) {
        return switch (cause) {
            case RAN_MORE -> "it is called more in B, compared with the rest";
            case RAN_LESS -> "it is called less in B, compared with the rest";
            case CHANGED_INSIDE -> "its branches or loops went another way";
            case SAME_COUNTS -> "only the rest grew or shrank";
            case CODE_CHANGED -> "it has the same name and other code";
            case RENAMED -> "it has the same code and another name";
            case APPEARED -> "A lacks it, or never ran it";
            case VANISHED -> "B lacks it, or never ran it";
            case NOT_MEASURED -> "one side has no counts for it";
            case UNCHANGED -> "it has the same share of both";
            case CODE_MOVED -> "code moved between it and another method";
        };
    }
}
