package dev.pgo.report.internal.notice;

import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.SafeText;

/** Figures and text as the reports write them, for messages that stand beside a report. None depends on the locale. */
public final class Words {
    private Words() {}

    /** Returns a count and its noun, such as {@code 1,200 methods}. */
    public static String plural(long count, String noun) {
        return Numbers.plural(count, noun);
    }

    /** Returns a sum of counts with its thousands grouped. */
    public static String count(double sum) {
        return Numbers.count(sum);
    }

    /** Returns text that stays on one line and cannot act on a terminal. */
    public static String line(String text) {
        return SafeText.line(text);
    }
}
