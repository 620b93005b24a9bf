package dev.pgo.collector;

import dev.pgo.format.support.Glob;
import dev.pgo.format.support.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the agent measures. The keys and values are those of {@code pgo collect}'s options, without the dashes: {@code
 * output}, {@code include}, {@code exclude}, {@code label}, {@code time}, {@code dump-every}, {@code warmup}, {@code
 * phase}, {@code exclude-threads} and {@code memory}. Immutable.
 */
public final class AgentOptions {
    /** The name of what comes before the first phase. */
    public static final String STARTUP = "startup";

    private static final List<String> KEYS = List.of(
            "output",
            "include",
            "exclude",
            "label",
            "time",
            "dump-every",
            "warmup",
            "phase",
            "exclude-threads",
            "memory");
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
            @Nullable Glob method,
            long entry,
            @Nullable Duration after) {
        /** Returns whether entries of the named method count towards this phase. */
        public boolean startsAt(String methodName) {
            return method != null && method.matchesMethod(methodName);
        }
    }

    private final List<String[]> settings;
    private final List<Glob> includes = new ArrayList<>();
    private final List<Glob> excludes = new ArrayList<>();
    private final List<Glob> excludedThreads = new ArrayList<>();
    private final List<Phase> phases = new ArrayList<>();
    private final Map<String, String> labels = new TreeMap<>();
    private String output = "profiles/";
    private @Nullable Instant time;
    private @Nullable Duration dumpEvery;
    private boolean memory;

    private AgentOptions(List<String[]> settings) {
        this.settings = settings;
        for (String[] setting : settings) {
            set(setting[0], setting[1]);
        }
    }

    /** Returns the defaults: every class outside the JDK, into a new file in {@code profiles/}. */
    public static AgentOptions defaults() {
        return new AgentOptions(List.of());
    }

    /**
     * Reads the text after {@code -javaagent:pgo-agent.jar=}, such as {@code output=a.prof,include=com.acme.*,memory}.
     * A comma separates only where a key follows it, so a path can hold commas and equals signs.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static AgentOptions parse(String text) {
        List<String[]> settings = new ArrayList<>();
        for (String piece : text.split(",", 0)) {
            int equals = piece.indexOf('=');
            String key =
                    (equals < 0 ? piece : piece.substring(0, equals)).strip().toLowerCase(Locale.ROOT);
            String[] previous = settings.isEmpty() ? null : settings.get(settings.size() - 1);
            boolean isKey = KEYS.contains(key) && (equals >= 0 || key.equals("memory"));
            if (!isKey && previous != null && (previous[0].equals("output") || previous[0].equals("label"))) {
                previous[1] += "," + piece;
            } else if (!piece.isBlank()) {
                settings.add(new String[] {key, equals < 0 ? "" : piece.substring(equals + 1)});
            }
        }
        return new AgentOptions(settings);
    }

    /**
     * Returns these options and one more.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public AgentOptions with(String key, String value) {
        List<String[]> more = new ArrayList<>(settings);
        more.add(new String[] {key, value});
        return new AgentOptions(more);
    }

    /** Returns the file or folder to write, as it was typed. */
    public String output() {
        return output;
    }

    /** Returns the classes to measure; none means all outside the JDK. */
    public List<Glob> includes() {
        return List.copyOf(includes);
    }

    /** Returns the classes to leave alone, even if they are included. */
    public List<Glob> excludes() {
        return List.copyOf(excludes);
    }

    /** Returns the names of the threads whose work is left out. */
    public List<Glob> excludedThreads() {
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

    List<String[]> settings() {
        return settings;
    }

    private void set(String key, String value) {
        if (value.isBlank() && KEYS.contains(key) && !key.equals("memory")) {
            throw new IllegalArgumentException(key + " needs a value.");
        }
        switch (key) {
            case "output" -> output = value;
            case "include" -> includes.add(classes(value));
            case "exclude" -> excludes.add(classes(value));
            case "exclude-threads" -> excludedThreads.add(new Glob(value));
            case "label" -> labels.put(before(value, "a label", "KEY=VALUE"), value.substring(value.indexOf('=') + 1));
            case "time" -> time = Times.parse(value);
            case "dump-every" -> dumpEvery = duration(value);
            case "warmup" -> addPhase(new Phase("steady", null, 1, duration(value)));
            case "phase" -> addPhase(phase(value));
            case "memory" -> memory = flag(value);
            default ->
                throw new IllegalArgumentException(
                        "'" + key + "' is not an option. The options are " + String.join(", ", KEYS) + ".");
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
        return new Phase(name, new Glob(start.group(1).replace("::", ".")), entry, null);
    }

    private static Glob classes(String pattern) {
        return new Glob(pattern.strip().replace('/', '.'));
    }

    private static String before(String pair, String what, String form) {
        int equals = pair.indexOf('=');
        if (equals < 0 || pair.substring(0, equals).isBlank()) {
            throw new IllegalArgumentException("'" + pair + "' is not " + what + ". Write " + form + ".");
        }
        return pair.substring(0, equals).strip();
    }

    private static Duration duration(String text) {
        Matcher parts = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) *(ms|s|sec|m|min|h)")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        long millis = 0;
        if (parts.matches()) {
            long unit = switch (parts.group(2)) {
                case "ms" -> 1;
                case "s", "sec" -> 1000;
                case "h" -> 3_600_000;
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

    private static boolean flag(String text) {
        if (!(text.isEmpty() || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            throw new IllegalArgumentException("'" + text + "' is neither true nor false.");
        }
        return !text.equalsIgnoreCase("false");
    }
}
