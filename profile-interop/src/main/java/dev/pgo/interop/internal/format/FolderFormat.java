package dev.pgo.interop.internal.format;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A format whose profile is a folder of files, each with the format's {@link #ending}. A file is known by its path below
 * that folder, with / between the names.
 */
public abstract class FolderFormat extends ProfileFormat {
    protected FolderFormat(String ending, String maker, Toolchain toolchain) {
        super(ending, maker, toolchain);
    }

    /**
     * Tells apart the runs below a folder that a user named.
     *
     * @param files all of this format's files below {@code root}, sorted
     * @param isDated whether a folder is named for a date
     * @return each run's folder, with its files
     * @throws ProfileException if the runs cannot be told apart
     */
    public abstract Map<Path, List<Path>> runs(Path root, List<Path> files, Predicate<Path> isDated);

    /**
     * Reads the files of one of the {@link #runs}.
     *
     * @throws ProfileException if a file is damaged or cannot be read
     */
    public abstract Profile read(Map<String, Path> files, Readers readers);

    /**
     * Puts the bytes of a profile's files into a map, and returns what was lost, as phrases to follow the word "dropped".
     *
     * @param folder for messages
     * @throws ProfileException if the profile cannot be written
     */
    public abstract List<String> write(Profile profile, Path folder, Map<String, byte[]> files);

    /** Returns whether a file came from {@link #write}. Any other may be the only record of a run. */
    public abstract boolean wrote(Path file);
}
