package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.collect.Destination;
import dev.pgo.cli.internal.collect.Recorder;
import dev.pgo.cli.internal.collect.Signals;
import dev.pgo.cli.internal.collect.Source;
import dev.pgo.cli.internal.collect.WindowRecorder;
import dev.pgo.cli.internal.console.Messages;
import dev.pgo.collector.AgentOptions;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** {@code pgo collect}. */
final class CollectCommand implements Callable<Integer> {
    private final OptionSpec output = OptionSpec.builder("-o", "--output")
            .paramLabel("FILE|DIR")
            .description("The profile, or a folder (one that exists, or ends in /) for a new file. Default: profiles/.")
            .type(String.class)
            .build();
    private final OptionSpec pid = Specs.option("--pid", "PID", "Measure this running JVM, in place of a command.")
            .type(Long.class)
            .build();
    private final OptionSpec duration = Specs.option(
                    "--duration", "DURATION", "With --pid, count for this long, such as 20s. Default: until Ctrl-C.")
            .type(Duration.class)
            .converters(Specs.parsing(AgentOptions::duration))
            .build();
    private final OptionSpec repeat = Specs.option(
                    "--repeat", "N", "Run N times, or take N windows, into N files in the folder that -o names.")
            .type(Integer.class)
            .build();

    /** Each has the name of the agent's option that it sets. */
    private final List<OptionSpec> settings = List.of(
            Specs.repeatable(
                    "--include", "GLOB", "Measure only these classes. Default: all outside the JDK.", String.class),
            Specs.repeatable("--exclude", "GLOB", "Leave these classes alone.", String.class),
            Specs.repeatable("--label", "K=V", "Store a label, such as the commit.", String.class),
            Specs.option("--time", "WHEN", "Store this ISO date or instant, not the clock's.")
                    .build(),
            Specs.option("--dump-every", "DURATION", "Also write the counts so far at this interval, such as 30s.")
                    .build(),
            Specs.option(
                            "--warmup",
                            "DURATION",
                            "Split each JVM's run into the phases startup and steady after this long.")
                    .build(),
            Specs.repeatable(
                    "--phase",
                    "NAME=METHOD[#N]",
                    "Start a phase at the first, or Nth, entry of a method.",
                    String.class),
            Specs.repeatable("--exclude-threads", "GLOB", "Leave out the work of threads so named.", String.class),
            Specs.flag("--memory", "Also measure allocations and native memory, by site."),
            Specs.flag("--jdk", "Also count work inside the JDK, charged to the calls that cause it."),
            Specs.flag(
                    "--tests",
                    "Charge work to each JUnit test or JMH benchmark, and leave out the build tool and the test"
                            + " framework. It counts the JDK's work too."));

    private final PositionalParamSpec command =
            Specs.arguments("0..*", "0..*", "COMMAND", "The command and its arguments.");

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Records exact counts from every JVM that a command starts, or for a while from one that is running.",
                "The command keeps its standard streams, signals and exit status. If it succeeds but leaves no profile,"
                        + " the status is 2.");
        spec.addOption(output).addOption(pid).addOption(duration).addOption(repeat);
        settings.forEach(spec::addOption);
        spec.addPositional(command);
        // The -- is optional: everything from the command's first word on is the command's.
        spec.parser().stopAtPositional(true);
        spec.usageMessage().showEndOfOptionsDelimiterInUsageHelp(true);
        return Specs.withExamples(
                spec,
                "pgo collect -- java -jar app.jar",
                "pgo collect --tests -o head.prof -- mvn test",
                "pgo collect -o runs --repeat 6 --warmup 10s -- ./load-test.sh",
                "pgo collect -o live.prof --pid 4711 --duration 20s");
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        String file = Objects.requireNonNullElse(
                output.getValue(), AgentOptions.defaults().output());
        Integer runs = repeat.getValue();
        require(!file.isBlank(), "-o needs a file or folder.");
        require(runs == null || runs >= 1, "--repeat must be at least 1.");
        Signals signals = new Signals();
        Source source = source(signals);
        if (runs == null) {
            return source.record(Destination.of(file));
        }
        Instant first = Instant.now();
        int failure = 0;
        for (int run = 1; run <= runs; run++) {
            int status = source.record(Destination.ofRun(file, first, run, runs));
            failure = status == 0 ? failure : status;
            if ((status != 0 && !source.sawFailedTest()) || (signals.status() != 0 && run < runs)) {
                Messages.say("stopped at run " + run + " of " + runs + ".");
                return status != 0 ? status : signals.status();
            }
        }
        return failure;
    }

    private Source source(Signals signals) {
        List<String> words = Specs.values(command);
        Long process = pid.getValue();
        Duration length = duration.getValue();
        if (process == null) {
            require(length == null, "--duration goes with --pid.");
            require(!words.isEmpty(), "Give a COMMAND to run, or the --pid of a running JVM.");
            return new Recorder(words, options(), signals);
        }
        require(words.isEmpty(), "Give either --pid or a COMMAND, not both.");
        require(!options().tests(), "--tests needs a COMMAND that runs the tests, not --pid.");
        require(length != null || repeat.getValue() == null, "--repeat with --pid needs a --duration.");
        return new WindowRecorder(process, length, options(), signals);
    }

    private AgentOptions options() {
        AgentOptions.Builder options = AgentOptions.builder();
        for (OptionSpec setting : settings) {
            Object value = setting.getValue();
            try {
                for (Object each : value instanceof List<?> list ? list : value == null ? List.of() : List.of(value)) {
                    options.set(setting.longestName().substring(2), each.toString());
                }
            } catch (IllegalArgumentException e) {
                throw refusal(setting.longestName() + ": " + e.getMessage());
            }
        }
        try {
            return options.build();
        } catch (IllegalArgumentException e) {
            throw refusal("--" + e.getMessage());
        }
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw refusal(message);
        }
    }

    private ParameterException refusal(String message) {
        return new ParameterException(output.command().commandLine(), message);
    }
}
