package dev.pgo.interop.internal.pprof;

import dev.pgo.format.model.Header;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The comment in which a written file keeps how many samples and runs stand behind its weights, which a blend has
 * scaled. It names the file's total, since {@code pprof -proto} copies comments into sums of which they are not true.
 */
final class Provenance {
    private static final Pattern COMMENT =
            Pattern.compile("pgo: a weight of (\\d{1,18}) from (\\d{1,18}) samples of (\\d{1,18}) runs");

    private Provenance() {}

    static String comment(Header header, long total) {
        return "pgo: a weight of " + total + " from " + header.samples() + " samples of " + header.runs() + " runs";
    }

    static boolean is(String comment) {
        return COMMENT.matcher(comment).matches();
    }

    static void restore(String comment, long total, Header.Builder header) {
        Matcher found = COMMENT.matcher(comment);
        if (found.matches() && Long.parseLong(found.group(1)) == total) {
            header.samples(Long.parseLong(found.group(2))).runs(Long.parseLong(found.group(3)));
        }
    }
}
