package dev.pgo.interop;

import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.OutputFile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.iprof.IprofWriter;
import dev.pgo.interop.internal.llvm.ProftextWriter;
import dev.pgo.interop.internal.pprof.PprofWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A file to write a profile to, in the format that its ending names: {@code .prof}, {@code .proftext}, {@code .iprof}
 * or {@code .pb.gz}, in any letter case. Call {@link #to} before long work and {@link #write} after it.
 */
public final class ProfileOutput {
    private enum Format {
        PROF(".prof"),
        PROFTEXT(".proftext"),
        IPROF(".iprof"),
        PPROF(".pb.gz");

        final String ending;

        Format(String ending) {
            this.ending = ending;
        }
    }

    private final Path file;
    private final Format format;

    private ProfileOutput(Path file, Format format) {
        this.file = file;
        this.format = format;
    }

    /**
     * Checks the file's ending and that it can be written. Missing folders are made; the file is left alone.
     *
     * @throws ProfileException if the ending names no format, or the file cannot be written
     */
    public static ProfileOutput to(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        for (Format format : Format.values()) {
            if (name.endsWith(format.ending)) {
                OutputFile.checkWritable(file);
                return new ProfileOutput(file, format);
            }
        }
        throw new ProfileException(
                file + (name.endsWith(".mibc") ? ": pgo reads .mibc but does not write it" : ": unknown output format"),
                "End the name with .prof, .proftext (LLVM), .iprof (GraalVM) or .pb.gz (pprof).");
    }

    /**
     * Writes the file aside and renames it.
     *
     * @return what the profile has and the file does not, as phrases to follow the word "dropped"; empty if nothing
     * @throws ProfileException if it cannot be written, or the format belongs to another toolchain; the old file is
     *     then untouched
     */
    public List<String> write(Profile profile) {
        checkAccepts(profile.header());
        List<String> dropped = new ArrayList<>();
        OutputFile.write(file, out -> dropped.addAll(write(profile, out)));
        return List.copyOf(dropped);
    }

    private List<String> write(Profile profile, OutputStream out) throws IOException {
        return switch (format) {
            case PROF -> {
                ProfileWriter.write(profile, out);
                yield List.of();
            }
            case PROFTEXT -> ProftextWriter.write(profile, out);
            case IPROF -> IprofWriter.write(profile, out);
            case PPROF -> PprofWriter.write(profile, out);
        };
    }

    private void checkAccepts(Header header) {
        String toolchain = header.toolchain();
        if (format == Format.PROFTEXT && !toolchain.equals(Toolchain.LLVM)) {
            throw foreign("LLVM", toolchain);
        }
        if (format == Format.IPROF && !toolchain.equals(Toolchain.JVM) && !toolchain.equals(Toolchain.GRAALVM)) {
            throw foreign("JVM and GraalVM", toolchain);
        }
    }

    private ProfileException foreign(String accepted, String toolchain) {
        return new ProfileException(
                file + ": " + format.ending + " holds only " + accepted + " profiles, and this is a " + toolchain
                        + " profile",
                "Write a .prof or .pb.gz instead.");
    }
}
