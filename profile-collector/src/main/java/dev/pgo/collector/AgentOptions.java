package dev.pgo.collector;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.name.Wildcards;
import dev.pgo.format.internal.plumbing.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the agent measures. The keys and values are those of {@code pgo collect}'s options, without the dashes: {@code
 * output}, {@code include}, {@code exclude}, {@code label}, {@code time}, {@code dump-every}, {@code warmup}, {@code
 * phase}, {@code exclude-threads}, {@code memory}, {@code jdk} and {@code tests}. An agent that is started by hand also takes {@code
 * period} and {@code keep}. Immutable.
 */
public final class AgentOptions {
    /** The name of what comes before the first phase. */
    public static final String STARTUP = "startup";

    static final List<String> KEYS = List.of(
            "output",
            "include",
            "exclude",
            "label",
            "time",
            "dump-every",
            "warmup",
            "phase",
            "exclude-threads",
            "memory",
            "jdk",
            "tests",
            "period",
            "keep");
    private static final List<String> FLAGS = List.of("memory", "jdk", "tests");
    private static final int DEFAULT_KEEP = 1000;
    private static final int MOST_PHASES = 64;

    /**
     * A part of the run, and what starts it: a method or a time.
     *
     * @param name unique in the run
     * @param method whose entries count, or null
     * @param entry which of those entries starts it, from 1
     * @param after how long after the JVM's start it begins, or null
     */
    public record Phase(
            String name,
            @Nullable String method,
            long entry,
            @Nullable Duration after) {
        /** Returns whether entries of the named method count towards this phase. */
        public boolean startsAt(String methodName) {
            return method != null && MethodName.of(methodName).matches(method);
        }
    }

    /** Takes settings one at a time. A key that comes again adds to a list, or replaces a single value. */
    public static final class Builder {
        private @Nullable AgentOptions options = new AgentOptions();

        private Builder() {}

        /**
         * Adds a setting. A flag's value is empty, {@code true} or {@code false}.
         *
         * @throws IllegalArgumentException with a message for the user
         */
        public Builder set(String key, String value) {
            unbuilt().set(key, value);
            return this;
        }

        /**
         * Returns the options. The builder cannot be used again.
         *
         * @throws IllegalArgumentException if settings contradict each other
         */
        public AgentOptions build() {
            AgentOptions built = unbuilt();
            options = null;
            built.checkPeriod();
            built.checkTests();
            return built;
        }

        private AgentOptions unbuilt() {
            return Objects.requireNonNull(options, "the options have been built");
        }
    }

    private final List<String[]> settings = new ArrayList<>();
    private final List<String> includes = new ArrayList<>();
    private final List<String> excludes = new ArrayList<>();
    private final List<String> excludedThreads = new ArrayList<>();
    private final List<Phase> phases = new ArrayList<>();
    private final Map<String, String> labels = new TreeMap<>();
    private String output = "profiles/";
    private @Nullable Instant time;
    private @Nullable Duration dumpEvery;
    private @Nullable Duration period;
    private int keep;
    private boolean memory;
    private boolean jdk;
    private boolean tests;

    private AgentOptions() {}

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the defaults: every class outside the JDK, into a new file in {@code profiles/}. */
    public static AgentOptions defaults() {
        return new AgentOptions();
    }

    /**
     * Reads the text after {@code -javaagent:pgo-agent.jar=}, such as {@code output=a.prof,include=com.acme.*,memory}.
     * A path or a label can hold commas and equals signs, except before what looks like a key.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static AgentOptions parse(String text) {
        return builderOf(OptionString.split(text)).build();
    }

    /**
     * Returns these options and one more.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public AgentOptions with(String key, String value) {
        return builderOf(settings).set(key, value).build();
    }

    /** Returns the file or folder to write, as it was typed. */
    public String output() {
        return output;
    }

    /** Returns the classes to measure; none means all outside the JDK. */
    public List<String> includes() {
        return List.copyOf(includes);
    }

    /** Returns the classes to leave alone, even if they are included. */
    public List<String> excludes() {
        return List.copyOf(excludes);
    }

    /** Returns whether the includes and excludes choose a class, by its dotted name. */
    public boolean chooses(String className) {
        return (includes.isEmpty() || anyMatches(includes, className)) && !anyMatches(excludes, className);
    }

    /** Returns the names of the threads whose work is left out. */
    public List<String> excludedThreads() {
        return List.copyOf(excludedThreads);
    }

    /** Returns the phases after {@link #STARTUP}. */
    public List<Phase> phases() {
        return List.copyOf(phases);
    }

    /** Returns the labels to store. */
    public Map<String, String> labels() {
        return Map.copyOf(labels);
    }

    /** Returns the time to store, or null for the clock's. */
    public @Nullable Instant time() {
        return time;
    }

    /** Returns how often to write while the program runs, or null for at exit only. */
    public @Nullable Duration dumpEvery() {
        return dumpEvery;
    }

    /** Returns whether allocations and native memory are measured. */
    public boolean memory() {
        return memory;
    }

    /** Returns whether work inside the JDK is counted. */
    public boolean jdk() {
        return jdk || tests;
    }

    /** Returns whether work is charged to the JUnit tests and JMH benchmarks that cause it. That counts the JDK's too. */
    public boolean tests() {
        return tests;
    }

    /** Returns how long a stretch of the run each file holds, or null for one file of the whole run. */
    public @Nullable Duration period() {
        return period;
    }

    /** Returns how many files of periods are kept. */
    public int keep() {
        return keep == 0 ? DEFAULT_KEEP : keep;
    }

    List<String[]> settings() {
        return settings;
    }

    private static Builder builderOf(List<String[]> settings) {
        Builder builder = new Builder();
        for (String[] setting : settings) {
            builder.set(setting[0], setting[1]);
        }
        return builder;
    }

    private void set(String key, String value) {
        if (value.isBlank() && KEYS.contains(key) && !FLAGS.contains(key)) {
            throw new IllegalArgumentException(key + " needs a value.");
        }
        switch (key) {
            case "output" -> output = value;
            case "include" -> includes.add(classes(value));
            case "exclude" -> excludes.add(classes(value));
            case "exclude-threads" -> excludedThreads.add(value);
            case "label" -> labels.put(before(value, "a label", "KEY=VALUE"), value.substring(value.indexOf('=') + 1));
            case "time" -> time = Times.parse(value);
            case "dump-every" -> dumpEvery = duration(value);
            case "warmup" -> addPhase(new Phase("steady", null, 1, duration(value)));
            case "phase" -> addPhase(phase(value));
            case "memory" -> memory = flag(value);
            case "jdk" -> jdk = flag(value);
            case "tests" -> tests = flag(value);
            case "period" -> period = duration(value);
            case "keep" -> keep = count(value);
            default ->
                throw new IllegalArgumentException(
                        "'" + key + "' is not an option. The options are " + String.join(", ", KEYS) + ".");
        }
        settings.add(new String[] {key, value});
    }

    private void checkTests() {
        if (tests && (!phases.isEmpty() || period != null || dumpEvery != null)) {
            throw new IllegalArgumentException(
                    "tests divides a whole run by its tests. Leave out warmup, phase, period and dump-every.");
        }
    }

    private void checkPeriod() {
        if (period == null && keep != 0) {
            throw new IllegalArgumentException("keep limits the files of period. Add one, as in period=1h.");
        }
        if (period != null && time != null) {
            throw new IllegalArgumentException("each period is dated by the clock. Leave out time.");
        }
        if (period != null && output.toLowerCase(Locale.ROOT).endsWith(".prof")) {
            throw new IllegalArgumentException("each period gets a file of its own. Name a folder as the output.");
        }
        if (period != null && period.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("a period can last at most a day, since blends go by day.");
        }
    }

    private void addPhase(Phase phase) {
        boolean taken = phase.name().equals(STARTUP);
        for (Phase other : phases) {
            taken |= other.name().equals(phase.name());
        }
        if (taken) {
            throw new IllegalArgumentException("two phases are named " + phase.name() + ". Choose another name; "
                    + STARTUP + " is what comes before the first phase, and a warm-up time starts steady.");
        }
        if (phases.size() == MOST_PHASES) {
            throw new IllegalArgumentException("a run can have at most " + MOST_PHASES + " phases.");
        }
        phases.add(phase);
    }

    private static Phase phase(String text) {
        String form = "NAME=METHOD or NAME=METHOD#N with N from 1, as in steady=com.acme.Server.handle#1000";
        String name = before(text, "a phase", form);
        Matcher start = Pattern.compile("([^#]*[^#\\s])\\s*(?:#\\s*0*([1-9]\\d{0,17}))?")
                .matcher(text.substring(text.indexOf('=') + 1).strip());
        if (!start.matches() || name.contains("#") || name.contains("/")) {
            throw new IllegalArgumentException("'" + text + "' is not a phase. Write " + form + ".");
        }
        long entry = start.group(2) == null ? 1 : Long.parseLong(start.group(2));
        return new Phase(name, start.group(1).replace("::", "."), entry, null);
    }

    private static boolean anyMatches(List<String> globs, String className) {
        for (int i = 0; i < globs.size(); i++) {
            if (Wildcards.matches(globs.get(i), className)) {
                return true;
            }
        }
        return false;
    }

    private static String classes(String pattern) {
        return pattern.strip().replace('/', '.');
    }

    private static String before(String pair, String what, String form) {
        int equals = pair.indexOf('=');
        if (equals < 0 || pair.substring(0, equals).isBlank()) {
            throw new IllegalArgumentException("'" + pair + "' is not " + what + ". Write " + form + ".");
        }
        return pair.substring(0, equals).strip();
    }

    /**
     * Reads a duration such as {@code 500ms}, {@code 30s} or {@code 1.5h}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Duration duration(String text) {
        Matcher parts = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) *(ms|s|sec|m|min|h|d)")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        long millis = 0;
        if (parts.matches()) {
            long unit = switch (parts.group(2)) {
                case "ms" -> 1;
                case "s", "sec" -> 1000;
                case "h" -> 3_600_000;
                case "d" -> 86_400_000;
                default -> 60_000;
            };
            millis = new BigDecimal(parts.group(1))
                    .multiply(BigDecimal.valueOf(unit))
                    .longValue();
        }
        if (millis == 0) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a duration. Write a number above 0 and a unit, as in 500ms, 30s, 5m or 1h.");
        }
        return Duration.ofMillis(millis);
    }

    private static int count(String text) {
        if (!text.strip().matches("0*[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("'" + text + "' is not a number of files. Write 1 or more.");
        }
        return Integer.parseInt(text.strip());
    }

    private static boolean flag(String text) {
        if (!(text.isEmpty() || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            throw new IllegalArgumentException("'" + text + "' is neither true nor false.");
        }
        return !text.equalsIgnoreCase("false");
    }
}
