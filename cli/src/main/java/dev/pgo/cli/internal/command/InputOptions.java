package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileFiles;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** How a command takes its inputs, and which files those were. */
final class InputOptions {
    static final String SKIP_BAD = "--skip-bad";

    final OptionSpec skipBad = Specs.flag(SKIP_BAD, "Leave out inputs that cannot be read, and say which.");
    private final List<ProfileSource> seen = new ArrayList<>();
    private ProfileInputs resolver = new ProfileInputs().withNotices(Messages::say);

    /** Keeps folders from yielding the command's output. */
    void exclude(Path output) {
        resolver = resolver.excluding(output);
    }

    /** Returns the profiles of some inputs: at least one. */
    List<ProfileSource> resolve(List<String> inputs) {
        List<ProfileSource> sources = resolver.resolve(inputs);
        seen.addAll(sources);
        return Specs.isSet(skipBad)
                ? ProfileSource.readable(sources, fault -> Messages.warn("left out " + fault.getMessage()))
                : sources;
    }

    /** Returns whether a file is behind any input so far, even one that was left out. */
    boolean includes(Path file) {
        return seen.stream().anyMatch(source -> isFileOf(source, file));
    }

    /** Refuses to write a profile over a file of which only one phase is read, since the others would be lost. */
    static void requirePhasesKept(List<ProfileSource> sources, Path output) {
        for (ProfileSource source : sources) {
            if (isFileOf(source, output)
                    && !source.name()
                            .equals(ProfileFiles.fileOf(source).orElseThrow().toString())) {
                throw new ProfileException(
                        output + ": one phase would take the place of the whole profile", "Give -o another name.");
            }
        }
    }

    static boolean isFileOf(ProfileSource source, Path file) {
        return isSameFile(file, ProfileFiles.fileOf(source).orElseThrow());
    }

    static boolean isSameFile(Path file, Path own) {
        try {
            return Files.exists(file) && Files.exists(own) && Files.isSameFile(file, own);
        } catch (IOException e) {
            throw ProfileException.cannotRead(own, e);
        }
    }
}
