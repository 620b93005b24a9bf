package dev.pgo.format.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The conditions under which a profile's runs were counted. Two profiles' work can be compared only where these agree.
 *
 * <p>Each list has the distinct values among the runs, so one run has at most one, and a sum of runs that differed has
 * several. A list is empty if no run stored the value. The values are the keys of tables in the {@link Facts}, which
 * every sum unites.
 *
 * @param endings how the commands ended; a window or a period has none
 * @param jdks the releases of the JDK, such as {@code 17.0.15}; in a file of format 1.1 only the first number
 * @param lengths how long the windows or periods lasted, to three digits; a whole run has none
 */
public record Conditions(List<Ending> endings, List<String> jdks, List<Duration> lengths) {
    static final String ENDINGS = "endings";
    static final String JDKS = "jdks";
    static final String LENGTHS = "lengths";

    /** Format 1.1 has the first number of the release here, as a value. */
    static final String OLD_JDK = "jvm";

    /**
     * How a command ended.
     *
     * @param kind what happened
     * @param status the exit status that the kind speaks of, or 0
     */
    public record Ending(Kind kind, int status) {
        /** The ways in which a command can end. */
        public enum Kind {
            /** The command ended with the status. A signal gives 128 plus its number, as in a shell. */
            EXITED,
            /** The command ended with 0, but a JVM that it started ended with the status. */
            JVM_FAILED,
            /** The command ended with 0, but a JVM that it started was killed, halted or still running. */
            JVM_LOST,
            /** The counts were written while the command was running, and never replaced. */
            UNFINISHED
        }

        /** Returns whether the command and all its JVMs ended with 0. */
        public boolean succeeded() {
            return kind == Kind.EXITED && status == 0;
        }
    }

    /** Copies the lists. */
    public Conditions {
        endings = List.copyOf(endings);
        jdks = List.copyOf(jdks);
        lengths = List.copyOf(lengths);
    }

    /** Reads the conditions from a header. Values that this release does not know are left out. */
    public static Conditions of(Header header) {
        Facts facts = header.facts();
        List<Ending> endings = new ArrayList<>();
        for (Ending.Kind kind : Ending.Kind.values()) {
            for (String key : facts.table(ENDINGS).keySet()) {
                if (key.matches(prefix(kind) + "-?\\d{1,10}")) {
                    endings.add(new Ending(kind, (int) Long.parseLong(key.substring(key.indexOf(' ') + 1))));
                }
            }
        }
        List<String> jdks = new ArrayList<>(facts.table(JDKS).keySet());
        jdks.addAll(facts.table(OLD_JDK).values());
        List<Duration> lengths = new ArrayList<>();
        for (String millis : facts.table(LENGTHS).keySet()) {
            if (millis.matches("\\d{1,18}")) {
                lengths.add(Duration.ofMillis(Long.parseLong(millis)));
            }
        }
        lengths.sort(null);
        return new Conditions(endings, jdks, lengths);
    }

    /** Returns the facts with the ending of one run, in place of any others. */
    public static Facts withEnding(Facts facts, Ending ending) {
        return facts.with(ENDINGS, only(prefix(ending.kind()) + ending.status()));
    }

    /** Returns the facts with the JDK's release of one run, in place of any others. */
    public static Facts withJdk(Facts facts, String release) {
        return facts.with(JDKS, only(release));
    }

    /** Returns the facts with the length of one window or period, in place of any others. */
    public static Facts withLength(Facts facts, Duration length) {
        long unit = 1;
        while (length.toMillis() / unit >= 1000) {
            unit *= 10;
        }
        return facts.with(LENGTHS, only(Long.toString((length.toMillis() + unit / 2) / unit * unit)));
    }

    private static String prefix(Ending.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT) + " ";
    }

    private static Map<String, String> only(String key) {
        return Map.of(key, "");
    }
}
