package dev.pgo.report.internal.words;

import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestVerdict;
import java.util.regex.Pattern;

/** Sentences about tests and benchmarks. */
public final class TestWords {
    private static final Pattern PACKAGES = Pattern.compile("(?<![\\w$.])(?:[a-z_][\\w]*\\.)+(?=[A-Z])");

    private TestWords() {}

    /** Returns a test's name without the packages of its class and parameter types. */
    public static String shortName(String test) {
        int arguments = test.contains("[") ? test.indexOf('[') : test.length();
        return PACKAGES.matcher(test.substring(0, arguments)).replaceAll("") + test.substring(arguments);
    }

    /** Says what a cause did, as in "Cart.total(..), line 21, made 3 tests do up to 6.0× the work". */
    public static String cause(TestVerdict.Cause cause, Amount amount) {
        TestChange worst = cause.tests().get(0);
        boolean one = cause.tests().size() == 1;
        String tests = one ? shortName(worst.name()) : cause.tests().size() + " tests";
        String effect = (amount == Amount.WORK ? " do " : " allocate ")
                + (one ? "" : "up to ")
                + growth(worst.ratio(), amount == Amount.WORK ? "work" : "bytes");
        String method = Names.shortestMethod(cause.method());
        return cause.edited()
                ? method + (cause.line() > 0 ? ", line " + cause.line() + "," : "") + " made " + tests + effect
                : "a change outside the measured code made " + tests + effect + ", mostly in " + method;
    }

    /** Says what the first cause did, and how many more there are. There must be one. */
    public static String causes(TestVerdict verdict) {
        int more = verdict.causes().size() - 1;
        return cause(verdict.causes().get(0), verdict.amount())
                + (more > 0 ? ", and " + Numbers.plural(more, "other method") + " made more tests grow" : "");
    }

    /** Returns a ratio as in "+12%" or "6.0×". */
    public static String change(double ratio) {
        if (Double.isInfinite(ratio)) {
            return "from none";
        }
        return ratio >= 1.5
                ? Numbers.decimal(ratio, 1) + "×"
                : (ratio < 1 ? "-" : "+") + Numbers.decimal(100 * Math.abs(ratio - 1), 1) + "%";
    }

    /** Returns a verdict's limit, as in "5%". */
    public static String limit(TestVerdict verdict) {
        return Numbers.limit(verdict.limit()) + "%";
    }

    /** Says why a test was set aside, or that it was not. */
    public static String status(TestChange.Status status) {
        return switch (status) {
            case GREW -> "over the limit";
            case UNCONFIRMED -> "unconfirmed";
            case VARIES -> "varying by chance";
            case MOVED -> "doing work that others did";
            case FAILED -> "failed";
            case ABORTED -> "aborted";
            case EDITED -> "edited";
            case SMALL -> "too small to matter";
            case PASSED -> "within the limit";
        };
    }

    private static String growth(double ratio, String noun) {
        return Double.isInfinite(ratio) ? noun + " where there had been none" : Numbers.ratio(ratio, noun);
    }
}
