package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.ProgressBar;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.merge.MergeJob;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** {@code pgo merge}. */
final class MergeCommand implements Callable<Integer> {
    private final PositionalParamSpec inputs = Specs.arguments(
            "0..*", "0..*", "INPUT", "A profile, a folder of them, or either with #PHASE. Default: profiles/.");
    private final OptionSpec output = Specs.output("The result, in the format that its ending names: "
                    + ProfileFiles.outputEndings() + ". Default: merged.prof.")
            .build();
    private final OptionSpec weighted = Specs.option(
                    "--weight",
                    "W,FILE",
                    "An input whose counts are multiplied by W, such as 3 or 0.5. In a blend, W weighs it against the"
                            + " other inputs of its day.")
            .type(List.class)
            .auxiliaryTypes(Weighted.class)
            .converters(new Weighted.Converter())
            .build();
    private final OptionSpec normalize = Specs.flag("--normalize", "First scale each input to the inputs' mean total.");
    private final OptionSpec skipBad = new InputOptions().skipBad;
    private final OptionSpec blendDays = Specs.option(
                    "--blend-days",
                    "N",
                    "Blend the last N UTC calendar days, by the time stored in each profile or the date in its path.")
            .type(Integer.class)
            .build();
    private final OptionSpec halfLife = Specs.option(
                    "--half-life", "DAYS", "In a blend, halve a day's share for each DAYS of its age.")
            .type(Double.class)
            .build();
    private final OptionSpec asOf = Specs.option(
                    "--as-of", "DATE", "The blend's last day, such as 2026-03-01. Default: the newest input's.")
            .type(Instant.class)
            .converters(Specs.parsing(Times::parse))
            .build();
    private final OptionSpec acceptDay = Specs.option(
                    "--accept-day",
                    "DATE",
                    "Take this day although it looks like a failed run, and later days that are like it.")
            .type(Instant.class)
            .converters(Specs.parsing(Times::parse))
            .build();

    private final OptionSpec exclude =
            Specs.repeatable("--exclude", "FILE", "Leave a file out of the folders.", Path.class);

    private final OptionSpec hold = Specs.option(
                    "--hold",
                    "PUBLISHED",
                    "Keep each method's record from PUBLISHED unless its code changed or its behaviour really did. If"
                            + " all keep theirs, the output is PUBLISHED, byte for byte. It may be the output itself.")
            .type(Path.class)
            .build();

    private final OptionSpec tolerance = Specs.option(
                    "--tolerance",
                    "FACTOR",
                    "With --hold: 2 holds through changes twice as large, 0.5 takes those half as large, and 0 takes"
                            + " all. Default: 1.")
            .type(Double.class)
            .build();

    private final OptionSpec fit = Specs.option(
                    "--fit",
                    "TARGET",
                    "Find the weights with which the inputs overlap TARGET most, such as a profile from production. Each"
                            + " input that is named, file or folder, is one scenario.")
            .type(String.class)
            .build();

    private final CodeOption code = new CodeOption();
    private final OptionSpec onto = CodeOption.onto(
            "Carry the counts of edited and renamed methods onto this newer build, which need not have run.");
    private final AccountOptions account = new AccountOptions();
    private final CommandSpec spec = Specs.command(
            this,
            "Adds profiles up, blends the last few days, and holds a published profile steady.",
            "A sum keeps every version of each method. A blend gives each day an equal share and carries the counts of"
                    + " older builds onto the newest code. The order of the inputs does not change the result.");

    CommandSpec spec() {
        spec.addPositional(inputs);
        List.of(
                        output, weighted, normalize, exclude, skipBad, blendDays, halfLife, asOf, acceptDay, hold,
                        tolerance, fit)
                .forEach(spec::addOption);
        spec.addOption(code.spec).addOption(onto);
        account.all().forEach(spec::addOption);
        return Specs.withExamples(
                spec,
                "pgo merge profiles/ --blend-days 3 --hold app.profdata -o app.profdata",
                "pgo merge runs/ -o all.prof",
                "pgo merge --normalize --weight 3,web.prof batch.prof -o mix.prof",
                "pgo merge run.profraw --code ir/ -o app.prof",
                "pgo merge app.prof --onto new-ir/ -o app.profdata",
                "pgo merge scenarios/* --fit production.profdata -o app.profdata",
                "pgo merge profiles/ --blend-days 7 --half-life 2 --as-of 2026-03-01");
    }

    @Override
    public Integer call() throws IOException {
        Path file = Objects.requireNonNullElse(output.getValue(), Path.of("merged.prof"));
        MergeJob.Outcome outcome;
        try (ProgressBar bar = new ProgressBar()) {
            outcome = job(file, options().progress(bar::update)).run();
        }
        MergeResult result = outcome.result();
        code.check();
        if (hold.getValue() != null && result.hold() == null) {
            Messages.say(
                    hold.getValue() + " has no profile yet, so nothing is held, and " + file + " is written anew.");
        }
        if (result.fresh().header().inputs().stream()
                .anyMatch(input -> input.name().equals(file.toString()))) {
            Messages.warn(file + " is both an input and the output: the result adds to what it held.");
        }
        if (hold.getValue() == null) {
            // The result is the file, so this goes to standard error.
            StringWriter summary = new StringWriter();
            Reports.as(Format.TEXT)
                    .terminal(Terminal.ERR.columns(), Terminal.ERR.hasColour())
                    .merge(result, file.toString(), summary);
            System.err.print(summary);
        } else if (account.goesToFile()) {
            Messages.say(Reports.headline(result));
        }
        Reports.warnings(result).forEach(Messages::warn);
        result.fresh().header().notes().forEach(note -> Messages.say("note: " + note));
        if (!outcome.dropped().isEmpty()) {
            Messages.say(file + " has no place for everything: dropped " + String.join("; ", outcome.dropped()) + ".");
        }
        return 0;
    }

    private MergeJob job(Path file, MergeOptions options) {
        ProfileInputs resolver = new ProfileInputs().withNotices(Messages::say);
        for (Path excluded : Specs.<Path>values(exclude)) {
            resolver = resolver.excluding(excluded);
        }
        MergeJob job = new MergeJob(file, options).resolver(code.addTo(resolver, false));
        Specs.<String>values(inputs).forEach(job::input);
        Specs.<Weighted>values(weighted).forEach(each -> job.input(each.input(), each.weight()));
        this.<Path>apply(hold, job::hold);
        this.<String>apply(fit, job::fit);
        if (hold.getValue() != null || fit.getValue() != null || onto.getValue() != null) {
            account.addTo(job);
        } else {
            account.all().forEach(option -> needs(option, hold, fit, onto));
        }
        return job;
    }

    private MergeOptions options() {
        List.of(halfLife, asOf, acceptDay).forEach(option -> needs(option, blendDays));
        needs(tolerance, hold);
        MergeOptions options =
                new MergeOptions().normalize(Specs.isSet(normalize)).skipBad(Specs.isSet(skipBad));
        this.<Integer>apply(blendDays, options::blendDays);
        this.<Double>apply(halfLife, options::halfLife);
        this.<Instant>apply(asOf, time -> options.asOf(Times.day(time)));
        this.<Instant>apply(acceptDay, time -> options.acceptDay(Times.day(time)));
        this.<Double>apply(tolerance, options::tolerance);
        this.<Path>apply(onto, build -> options.onto(CodeOption.read(build)));
        return options;
    }

    /** Hands an option's value to the library, which says what is wrong with it. */
    private <T> void apply(OptionSpec option, Consumer<T> setter) {
        T value = option.getValue();
        try {
            if (value != null) {
                setter.accept(value);
            }
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), option.longestName() + ": " + e.getMessage(), e);
        }
    }

    private void needs(OptionSpec option, OptionSpec... anyOf) {
        if (spec.commandLine().getParseResult().hasMatchedOption(option)
                && Stream.of(anyOf).allMatch(other -> other.getValue() == null)) {
            String others = Stream.of(anyOf).map(OptionSpec::longestName).collect(Collectors.joining(" or "));
            throw new ParameterException(spec.commandLine(), option.longestName() + " needs " + others);
        }
    }
}
