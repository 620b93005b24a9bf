package dev.pgo.interop;

import dev.pgo.format.ProfileSource;
import dev.pgo.interop.internal.input.AnyFormat;
import dev.pgo.interop.internal.input.FileSource;
import dev.pgo.interop.internal.input.Format;
import dev.pgo.interop.internal.input.PhaseSource;
import dev.pgo.interop.internal.input.Readers;
import java.nio.file.Path;
import java.util.Optional;

/** What can be told of a profile's file without reading the profile. */
public final class ProfileFiles {
    private ProfileFiles() {}

    /**
     * Returns the ending that makes {@link ProfileOutput} write a file's format, which is told by its content. For a
     * format that is only read it is the one that the same compiler takes: {@code .profdata} for a {@code .profraw},
     * and otherwise {@code .prof}.
     *
     * @throws dev.pgo.format.support.ProfileException if the file cannot be read or is no profile
     */
    public static String outputEnding(Path file) {
        return new AnyFormat(file, new Readers()).format().writtenAs().ending();
    }

    /** Returns whether a name ends as a profile's does, in any letter case, gzipped or not. */
    public static boolean hasProfileEnding(Path file) {
        return Format.named(file.toString()) != null || Format.ofInput(file) != null;
    }

    /** Returns the file behind a source of {@link ProfileInputs}, also where the source is one phase of it. */
    public static Optional<Path> fileOf(ProfileSource source) {
        if (source instanceof PhaseSource phase) {
            return fileOf(phase.whole());
        }
        return source instanceof FileSource plain ? Optional.of(plain.file()) : Optional.empty();
    }
}
