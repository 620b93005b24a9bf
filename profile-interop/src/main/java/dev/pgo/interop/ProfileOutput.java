package dev.pgo.interop;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.interop.internal.folder.OutputFolder;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.format.Readers;
import dev.pgo.interop.internal.input.AnyFormat;
import dev.pgo.interop.internal.input.FileSource;
import dev.pgo.interop.internal.input.Formats;
import dev.pgo.interop.internal.input.PhaseSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file to write a profile to, in the format that its ending names, in any letter case. A folder, or a new name without
 * an ending, takes a profile that is a folder. Call {@link #to} before long
 * work and {@link #write} after it.
 */
public final class ProfileOutput {
    private final Path file;
    private final ProfileFormat format;

    private ProfileOutput(Path file, ProfileFormat format) {
        this.file = file;
        this.format = format;
    }

    /**
     * Checks the file's ending and that it can be written. Missing folders are made; the file is left alone.
     *
     * @throws ProfileException if the ending names no format, or the file cannot be written
     */
    public static ProfileOutput to(Path file) {
        if (!FileNames.isSpelled(file.toString())) {
            throw new ProfileException(
                    file + ": the name is not text in this locale, so the file would get another",
                    "Choose another name.");
        }
        ProfileFormat format = Formats.ofOutput(file);
        if (format == null || !format.isWritten()) {
            String cause = format == null
                    ? "unknown output format"
                    : "pgo reads " + format.ending() + " but does not write it";
            throw new ProfileException(file + ": " + cause, "End the name with " + Formats.listWritten(null) + ".");
        }
        if (format instanceof FolderFormat folder) {
            new OutputFolder(file, folder).checkWritable();
        } else {
            OutputFile.checkWritable(file);
        }
        return new ProfileOutput(file, format);
    }

    /** Returns whether the format has a place for a profile's time. */
    public boolean storesTime() {
        return format.storesTime();
    }

    /**
     * Writes the file aside and renames it.
     *
     * @return what the profile has and the file does not, as phrases to follow the word "dropped"; empty if nothing
     * @throws ProfileException if it cannot be written, or the format belongs to another toolchain; the old file is
     *     then untouched
     */
    public List<String> write(Profile profile) {
        Toolchain toolchain = profile.header().toolchain();
        if (!format.holds(toolchain)) {
            format.explainRefusal(file.toString(), profile.header());
            throw new ProfileException(
                    file + ": " + (format instanceof FolderFormat ? "a folder" : format.ending()) + " is "
                            + format.maker() + "'s format, and cannot hold a " + toolchain + " profile",
                    "End the name with " + Formats.listWritten(toolchain) + ".");
        }
        if (format instanceof FolderFormat folder) {
            Map<String, byte[]> files = new TreeMap<>();
            List<String> lost = folder.write(profile, file, files);
            new OutputFolder(file, folder).replace(files);
            return lost;
        }
        List<String> dropped = new ArrayList<>();
        OutputFile.write(file, out -> dropped.addAll(format.write(profile, out)));
        return List.copyOf(dropped);
    }

    /**
     * Writes a profile that was read from another file, or from this one. Where the format is the same, so are the
     * bytes, and a file that has them already is not touched. But a version that the profile's newest compiler cannot read
     * is written anew.
     *
     * @return what {@link #write} returns
     * @throws ProfileException if either file cannot be used
     */
    public List<String> copy(Path source, Profile profile) {
        if (format instanceof FolderFormat folder && Files.isDirectory(source)) {
            FileSource run = ProfileFiles.firstIn(source);
            if (run.format() == format) {
                new OutputFolder(file, folder).copy(run.members(folder));
                return List.of();
            }
        }
        boolean gzipped = Formats.named(source.toString()) == null && Formats.ofInput(source) != null;
        if (!Files.isRegularFile(source)
                || gzipped
                || format instanceof FolderFormat
                || !new AnyFormat(source, new Readers()).willDoAs(format, profile.header())) {
            return write(profile);
        }
        try {
            if (!Files.isRegularFile(file) || Files.mismatch(source, file) >= 0) {
                OutputFile.write(file, out -> Files.copy(source, out));
            }
            return List.of();
        } catch (IOException e) {
            throw ProfileException.cannotRead(source, e);
        }
    }

    /** Returns whether {@link #copy} would change this file's bytes, given the file itself and a profile's header. */
    public boolean needsRewriting(Header header) {
        return Files.isRegularFile(file) && !new AnyFormat(file, new Readers()).willDoAs(format, header);
    }

    /**
     * Refuses to write over a file of which only one phase is read, since the others would be lost.
     *
     * @throws ProfileException if one of the sources is such a phase
     */
    public void requirePhasesKept(List<ProfileSource> sources) {
        for (ProfileSource source : sources) {
            if (source instanceof PhaseSource && ProfileFiles.isFileOf(source, file)) {
                throw new ProfileException(
                        file + ": one phase would take the place of the whole profile", "Give -o another name.");
            }
        }
    }

    /**
     * Refuses a format from which a toolchain's profile would come back as another's, so that it could not be held.
     *
     * @throws ProfileException if the format is only an export for that toolchain
     */
    public void requireReadBackAs(Toolchain toolchain) {
        if (format.holds(toolchain) && format.isOnlyAnExportOf(toolchain)) {
            throw new ProfileException(
                    file + ": " + format.ending() + " keeps only part of a " + toolchain
                            + " profile, so it cannot be held",
                    "Hold " + toolchain.usualFile() + ", and make this file from it with 'pgo convert'.");
        }
    }
}
