package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.collect.Recorder;
import dev.pgo.cli.internal.collect.Signals;
import dev.pgo.cli.internal.console.Messages;
import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.Destination;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code pgo collect}. */
@Command(
        name = "collect",
        description = {
            "Runs a command, and records exact counts from every JVM that it starts.",
            "The command keeps its standard streams, signals and exit status. If it succeeds but leaves no profile, the"
                    + " status is 2."
        },
        showEndOfOptionsDelimiterInUsageHelp = true,
        modelTransformer = CollectCommand.CommandEndsOptions.class,
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo collect -- java -jar app.jar",
            "  pgo collect -o tests.prof --include 'com.acme.*' -- mvn test",
            "  pgo collect -o runs --repeat 6 --warmup 10s -- ./load-test.sh"
        })
final class CollectCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE|DIR",
            description =
                    "The profile, or a folder (one that exists, or ends in /) for a new file. Default: profiles/.")
    private String output = AgentOptions.defaults().output();

    @Option(
            names = "--include",
            paramLabel = "GLOB",
            description = "Measure only these classes. Default: all outside the JDK.")
    private List<String> includes = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave these classes alone.")
    private List<String> excludes = new ArrayList<>();

    @Option(names = "--label", paramLabel = "K=V", description = "Store a label, such as the commit.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--time", paramLabel = "WHEN", description = "Store this ISO date or instant, not the clock's.")
    private @Nullable String time;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Run N times, into N files in the folder that -o names.")
    private @Nullable Integer repeat;

    @Option(
            names = "--dump-every",
            paramLabel = "DURATION",
            description = "Also write the counts so far at this interval, such as 30s.")
    private @Nullable String dumpEvery;

    @Option(
            names = "--warmup",
            paramLabel = "DURATION",
            description = "Split each JVM's run into the phases startup and steady after this long.")
    private @Nullable String warmup;

    @Option(
            names = "--phase",
            paramLabel = "NAME=METHOD[#N]",
            description = "Start a phase at the first, or Nth, entry of a method.")
    private List<String> phases = new ArrayList<>();

    @Option(names = "--exclude-threads", paramLabel = "GLOB", description = "Leave out the work of threads so named.")
    private List<String> excludedThreads = new ArrayList<>();

    @Option(names = "--memory", description = "Also measure allocations and native memory, by site.")
    private boolean memory;

    @Option(names = "--jdk", description = "Also count work inside the JDK, charged to the calls that cause it.")
    private boolean jdk;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The command and its arguments.")
    private List<String> command = new ArrayList<>();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    /** Makes the {@code --} optional: everything from the command's first word on is the command's. */
    static final class CommandEndsOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            spec.parser().stopAtPositional(true);
            return spec;
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        AgentOptions options = options();
        if (output.isBlank()) {
            throw new ParameterException(spec.commandLine(), "-o needs a file or folder.");
        }
        if (repeat != null && repeat < 1) {
            throw new ParameterException(spec.commandLine(), "--repeat must be at least 1.");
        }
        Signals signals = new Signals();
        Recorder recorder = new Recorder(command, options, signals);
        if (repeat == null) {
            return recorder.record(Destination.of(output));
        }
        Instant first = Instant.now();
        for (int run = 1; run <= repeat; run++) {
            int status = recorder.record(Destination.ofRun(output, first, run, repeat));
            if (status != 0 || (signals.status() != 0 && run < repeat)) {
                Messages.say("stopped at run " + run + " of " + repeat + ".");
                return status != 0 ? status : signals.status();
            }
        }
        return 0;
    }

    private AgentOptions options() {
        AgentOptions options =
                AgentOptions.defaults().with("memory", String.valueOf(memory)).with("jdk", String.valueOf(jdk));
        options = with(options, "include", includes);
        options = with(options, "exclude", excludes);
        options = with(options, "label", labels);
        options = with(options, "time", listOf(time));
        options = with(options, "dump-every", listOf(dumpEvery));
        options = with(options, "warmup", listOf(warmup));
        options = with(options, "phase", phases);
        return with(options, "exclude-threads", excludedThreads);
    }

    private AgentOptions with(AgentOptions options, String key, List<String> values) {
        AgentOptions more = options;
        for (String value : values) {
            try {
                more = more.with(key, value);
            } catch (IllegalArgumentException e) {
                throw new ParameterException(spec.commandLine(), "--" + key + ": " + e.getMessage(), e);
            }
        }
        return more;
    }

    private static List<String> listOf(@Nullable String value) {
        return value == null ? List.of() : List.of(value);
    }
}
