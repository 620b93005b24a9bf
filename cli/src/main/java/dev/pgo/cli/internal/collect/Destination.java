package dev.pgo.cli.internal.collect;

import dev.pgo.collector.internal.files.NewFile;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.ProfileFiles;
import java.nio.file.Path;
import java.time.Instant;

/** Where one run's profile goes: the file that the user named, or a new one in a folder. */
public final class Destination {
    private Path file;
    private boolean replaces;

    private Destination(Path file, boolean replaces) {
        OutputFile.checkWritable(file);
        this.file = file;
        this.replaces = replaces;
    }

    /** Checks an output as typed, and throws {@link ProfileException} if it cannot be written. */
    public static Destination of(String output) {
        boolean folder = NewFile.isFolder(output);
        if (!folder && !NewFile.endsInProf(output) && ProfileFiles.hasProfileEnding(Path.of(output))) {
            throw new ProfileException(
                    output + ": collect writes only .prof files", "Collect a .prof, then use pgo convert.");
        }
        return new Destination(NewFile.nameFor(output, Instant.now()), !folder);
    }

    /** Checks the place of one run of several, whose names sort in run order. Runs count from 1. */
    public static Destination ofRun(String folder, Instant first, int run, int runs) {
        if (!NewFile.isFolder(folder) && ProfileFiles.hasProfileEnding(Path.of(folder))) {
            throw new ProfileException(folder + ": --repeat writes one file for each run", "Name a folder with -o.");
        }
        String number =
                "0".repeat(String.valueOf(runs).length() - String.valueOf(run).length()) + run;
        return new Destination(Path.of(folder, NewFile.stamp(first) + "-run" + number + ".prof"), false);
    }

    /** Writes the profile, in place of any that this object wrote before, and returns the file. */
    public Path write(Profile profile) {
        if (replaces) {
            ProfileWriter.write(profile, file);
        } else {
            file = NewFile.write(profile, file);
            replaces = true;
        }
        return file;
    }
}
