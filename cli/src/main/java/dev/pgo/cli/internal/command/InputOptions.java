package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.ProfileSource;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.internal.ProfileFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** How a command takes its inputs, and which files those were. */
final class InputOptions {
    static final String SKIP_BAD = "--skip-bad";

    final OptionSpec skipBad = Specs.flag(SKIP_BAD, "Leave out inputs that cannot be read, and say which.");
    final CodeOption code = new CodeOption();

    private final List<ProfileSource> seen = new ArrayList<>();
    private ProfileInputs resolver = new ProfileInputs().withNotices(Messages::say);

    /** Keeps folders from yielding the command's output. */
    void exclude(Path output) {
        resolver = resolver.excluding(output);
    }

    /** Returns the profiles of some inputs: at least one. */
    List<ProfileSource> resolve(List<String> inputs, boolean watchLines) {
        List<ProfileSource> sources = code.addTo(resolver, watchLines).resolve(inputs);
        seen.addAll(sources);
        return Specs.isSet(skipBad)
                ? ProfileSource.readable(sources, fault -> Messages.warn("left out " + fault.getMessage()))
                : sources;
    }

    /** Returns whether a file is behind any input so far, even one that was left out. */
    boolean includes(Path file) {
        return seen.stream().anyMatch(source -> ProfileFiles.isFileOf(source, file));
    }
}
