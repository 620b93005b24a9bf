package dev.pgo.collector;

import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.CommandLines;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A command running with the agent in every JVM that it starts. Each JVM writes a profile of its own, a <em>part</em>,
 * into a temporary folder that {@link #close} deletes.
 */
public final class CollectedRun implements AutoCloseable {
    private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";
    private static final String LAUNCHER_OPTIONS = "JDK_JAVA_OPTIONS";

    /** How many times its usual size a thread's stack gets. With the JDK counted, frames grew by up to 21 times. */
    private static final int STACK_FACTOR = 16;

    private static final int STACK_FACTOR_WITH_JDK = 32;

    private final Path folder;
    private final RunFolder run;
    private final Process process;
    private final List<String> command;
    private final boolean tests;

    private CollectedRun(Path folder, Process process, List<String> command, boolean tests) {
        this.tests = tests;
        this.folder = folder;
        this.run = new RunFolder(folder);
        this.process = process;
        this.command = CommandLines.summarize(command);
    }

    /**
     * Starts a command, after adding the agent to its {@code JAVA_TOOL_OPTIONS}. Probes enlarge stack frames, so its
     * threads get larger stacks too, unless the user chose a size. The options' output is not used.
     *
     * @param agentJar the content of {@code pgo-agent.jar}
     * @throws ProfileException if the command cannot be started
     */
    public static CollectedRun start(ProcessBuilder command, AgentOptions options, InputStream agentJar) {
        Path folder = prepare(options, agentJar);
        // Probes can take a hot method past the size that HotSpot is willing to compile.
        String added = quoted("-javaagent:" + new RunFolder(folder).agentJar() + "=" + RunFolder.ARGUMENT)
                + " -XX:-DontCompileHugeMethods"
                // C2 would spend seconds on the agent's largest methods while the host's own waited.
                + " -XX:CompileCommand=quiet"
                + " -XX:CompileCommand=option,dev.pgo.collector.internal.*::*,intx,MaxNodeLimit,3000"
                // In classes that have no probes, the JIT would replace calls of StringBuilder with uncounted code.
                + (options.jdk() ? " -XX:-OptimizeStringConcat" : "")
                + (Boolean.getBoolean("pgo.trace") ? " -Dpgo.trace=true" : "");
        Map<String, String> environment = command.environment();
        if (!choosesStackSize(environment)) {
            int usualMegabytes = System.getProperty("os.arch").matches("amd64|x86_64") ? 1 : 2;
            String stack = "-Xss" + usualMegabytes * (options.jdk() ? STACK_FACTOR_WITH_JDK : STACK_FACTOR) + "m";
            // Only the launcher can size the main thread's stack, and only the JVM reads the other variable.
            prepend(environment, LAUNCHER_OPTIONS, stack);
            prepend(environment, TOOL_OPTIONS, stack);
        }
        prepend(environment, TOOL_OPTIONS, added);
        try {
            return new CollectedRun(folder, command.start(), command.command(), options.tests());
        } catch (IOException e) {
            RunFolder.delete(folder.toFile());
            String cause = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
            // The first word may by mistake be the whole command, or KEY=value, and so hold a password.
            String program = command.command().get(0).replaceFirst("(?s)([\\s=]).*", "$1...");
            throw new ProfileException(
                    "cannot run '" + program + "' (" + cause.strip() + ")",
                    "Check the command, and give it after -- as separate words.",
                    e);
        }
    }

    /** Returns the command's process. */
    public Process process() {
        return process;
    }

    /** Returns how many JVMs have started measuring. */
    public int jvms() {
        return run.started();
    }

    /** Returns the parts that have been written so far, each of them whole, in the order that their JVMs started. */
    public List<Path> parts() {
        List<Path> parts = new ArrayList<>();
        for (int jvm = 0, started = run.started(); jvm < started; jvm++) {
            if (Files.exists(run.part(jvm))) {
                parts.add(run.part(jvm));
            }
        }
        return parts;
    }

    /**
     * Joins the parts so far into the profile of one run. Once the command has ended, a note tells of any JVM that has
     * left no part.
     *
     * @throws ProfileException if there is no part, or one cannot be read
     */
    public Profile profile() {
        boolean running = process.isAlive();
        ProfileReader reader = new ProfileReader();
        List<ProfileSource> sources = new ArrayList<>();
        for (Path part : parts()) {
            sources.add(reader.source(part));
        }
        if (sources.isEmpty()) {
            throw whyNoProfile();
        }
        Profile sum = ProfileSum.of(sources);
        List<String> notes = new ArrayList<>(sum.header().notes());
        int missing = running ? 0 : jvms() - sources.size();
        if (missing > 0) {
            notes.add("The work of " + missing + (missing == 1 ? " JVM" : " JVMs")
                    + " is missing: killed, halted or still running when the command ended.");
        }
        Ending ending = running
                ? new Ending(Ending.Kind.UNFINISHED, 0)
                : ending(Conditions.of(sum.header()).endings(), missing > 0);
        return sum.withHeader(sum.header().toBuilder()
                .runs(1)
                .scaledRuns(0)
                // Surefire starts the tests from a jar that is named after the time.
                .command(tests ? command : CommandLines.withMainOf(sum.header().command(), command))
                .inputs(List.of())
                .recipe("")
                .notes(notes)
                .facts(Conditions.withEnding(sum.header().facts(), ending))
                .build());
    }

    /** A script can succeed although its JVM did not, as {@code java App | tee log} does. */
    private Ending ending(List<Ending> ofJvms, boolean anyMissing) {
        if (process.exitValue() == 0) {
            for (Ending jvm : ofJvms) {
                if (!jvm.succeeded()) {
                    boolean exited = jvm.kind() == Ending.Kind.EXITED;
                    return new Ending(exited ? Ending.Kind.JVM_FAILED : Ending.Kind.JVM_LOST, jvm.status());
                }
            }
            if (anyMissing) {
                return new Ending(Ending.Kind.JVM_LOST, 0);
            }
        }
        return new Ending(Ending.Kind.EXITED, process.exitValue());
    }

    private ProfileException whyNoProfile() {
        if (jvms() == 0 && tests && process.exitValue() != 0) {
            return new ProfileException(
                    "no profile: '" + command.get(0) + "' failed before it ran a JUnit test or JMH benchmark",
                    "Its own output says why. A file that an earlier run wrote is still there.");
        }
        if (jvms() == 0 && tests) {
            return new ProfileException(
                    "no profile: '" + command.get(0) + "' ran no JUnit test or JMH benchmark on Java 17 or newer",
                    "It must pass JAVA_TOOL_OPTIONS on to the JVMs that run them. Gradle skips tests that are up to date"
                            + " unless you add --rerun.");
        }
        if (jvms() == 0) {
            return new ProfileException(
                    "no profile: '" + command.get(0) + "' started no JVM of Java 17 or newer that took the agent",
                    "If the agent gave no reason above, check that it starts a new JVM on this machine and passes"
                            + " JAVA_TOOL_OPTIONS on. For a daemon that is already running, use --pid.");
        }
        return new ProfileException(
                "no profile: the JVM was killed, halted or is still running, so it wrote none",
                "Let it exit within the command, stop it with SIGTERM, or use --dump-every.");
    }

    /** Deletes the parts. It does not stop the process. */
    @Override
    public void close() {
        RunFolder.delete(folder.toFile());
    }

    private static Path prepare(AgentOptions options, InputStream agentJar) {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        String remedy = "Name another temporary folder with PGO_OPTS=-Djava.io.tmpdir=FOLDER.";
        if (temporary.toString().contains("=")) {
            throw new ProfileException(temporary + ": a JVM cannot load an agent from a path with '='", remedy);
        }
        try {
            Path folder = Files.createTempDirectory(temporary, "pgo-");
            RunFolder run = new RunFolder(folder);
            Files.copy(agentJar, run.agentJar());
            run.writeSettings(options.settings());
            return folder;
        } catch (IOException e) {
            throw new ProfileException(temporary + ": cannot prepare the agent there (" + e + ")", remedy, e);
        }
    }

    /** A size on a JVM's command line needs no check, since it comes after those in the environment and wins. */
    private static boolean choosesStackSize(Map<String, String> environment) {
        return Stream.of(TOOL_OPTIONS, LAUNCHER_OPTIONS, "_JAVA_OPTIONS")
                .map(variable -> environment.getOrDefault(variable, ""))
                .anyMatch(value -> value.contains("-Xss") || value.contains("-XX:ThreadStackSize="));
    }

    private static void prepend(Map<String, String> environment, String variable, String options) {
        environment.put(variable, (options + " " + environment.getOrDefault(variable, "")).strip());
    }

    /** The JVM splits its options at white space outside quotes, and has no escapes. */
    private static String quoted(String option) {
        return option.matches("[^\\s'\"]*") ? option : '"' + option.replace("\"", "\"'\"'\"") + '"';
    }
}
