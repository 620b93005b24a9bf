package dev.pgo.report.internal.section;

import dev.pgo.format.model.Header;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The parts of a header, in words. */
public final class HeaderWords {
    private HeaderWords() {}

    static String time(@Nullable Instant time) {
        return time == null ? "" : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    public static String span(Header header) {
        String start = time(header.start());
        String end = time(header.end());
        return start.equals(end) ? start : start + " to " + end;
    }

    public static String toolchain(Header header) {
        return header.toolchain() + (header.dialect().isEmpty() ? "" : " (" + header.dialect() + ")");
    }

    public static String labels(Header header) {
        StringJoiner labels = new StringJoiner(", ");
        for (Map.Entry<String, String> label : header.labels().entrySet()) {
            labels.add(label.getKey() + "=" + label.getValue());
        }
        return labels.toString();
    }

    /** Explains the word "counts". */
    static String countMeaning(Header header) {
        return header.toolchain().sampled()
                ? "Counts are " + samples(header) + "."
                : "Counts are the times that each stretch of code between jumps ran.";
    }

    /** A dialect such as {@code wall/count} or {@code alloc_space/bytes} says what was sampled in place of the CPU. */
    private static String samples(Header header) {
        return header.dialect().contains("/") ? "samples of " + header.dialect() : "CPU samples";
    }

    /** Explains the word "overlap". */
    public static String overlapMeaning(Header header) {
        return "Overlap is the share of "
                + (header.toolchain().sampled() ? samples(header) + " that fall" : "execution counts that fall")
                + " on the same code in both profiles.";
    }

    /** Quotes the arguments as a shell would need them. */
    public static String command(List<String> arguments) {
        StringJoiner command = new StringJoiner(" ");
        for (String argument : arguments) {
            command.add(argument.matches("[\\w@%+=:,./-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'");
        }
        return command.toString();
    }
}
