package dev.pgo.interop.internal;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.format.Readers;
import dev.pgo.interop.internal.input.FileSource;
import dev.pgo.interop.internal.input.Folder;
import dev.pgo.interop.internal.input.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What can be told of a profile's file without reading the profile. */
public final class ProfileFiles {
    private ProfileFiles() {}

    /**
     * Returns the ending that makes {@code ProfileOutput} write a file's format, which is told by its content. For a
     * format that is only read it is the one that the same compiler takes: {@code .profdata} for a {@code .profraw},
     * and otherwise {@code .prof}. A profile that is a folder has none.
     *
     * @throws dev.pgo.format.support.ProfileException if the file cannot be read or is no profile
     */
    public static String outputEnding(Path file) {
        FileSource source = firstIn(file);
        ProfileFormat format = source.format();
        return format instanceof FolderFormat ? "" : format.outputEnding(source);
    }

    /** Lists the endings that {@code ProfileOutput} takes, each with whose format it is, for a help text or a message. */
    public static String outputEndings() {
        return Formats.listWritten(null);
    }

    /** Returns a file's source, or the first in a folder. */
    public static FileSource firstIn(Path file) {
        Readers readers = new Readers();
        List<FileSource> inside =
                Files.isDirectory(file) ? Folder.list(file, List.of()).sources(readers) : List.of();
        return inside.isEmpty() ? new FileSource(file, readers) : inside.get(0);
    }

    /** Returns whether a name ends as a profile's does, in any letter case, gzipped or not. */
    public static boolean hasProfileEnding(Path file) {
        return Formats.ofInput(file) != null;
    }

    /** Returns whether a path leads to the file behind a source. */
    public static boolean isFileOf(ProfileSource source, Path file) {
        return source.file().filter(own -> isSame(file, own)).isPresent();
    }

    /** Returns whether two paths lead to one file that exists. */
    public static boolean isSame(Path a, Path b) {
        try {
            return Files.exists(a) && Files.exists(b) && Files.isSameFile(a, b);
        } catch (IOException e) {
            throw ProfileException.cannotRead(b, e);
        }
    }

    /**
     * Returns whether a path has no profile yet: it is missing, a folder without one, or an empty file that its compiler takes,
     * as Go does an empty {@code default.pgo}.
     */
    public static boolean isVacant(Path file) {
        try {
            if (Files.isDirectory(file)) {
                return Folder.list(file, List.of()).sources(new Readers()).isEmpty();
            }
            ProfileFormat format = Formats.named(file.toString());
            return Files.notExists(file) || (format != null && format.hasEmptyPlaceholder() && Files.size(file) == 0);
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }
}
