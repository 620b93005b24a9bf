package dev.pgo.interop.internal.format;

import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A format whose profile is a folder of files, each with the format's {@link #ending}. */
public interface FolderFormat extends ProfileFormat {
    /**
     * Tells apart the runs below a folder that a user named.
     *
     * @param files all of this format's files below {@code root}, sorted
     * @return each run's folder, with its files
     * @throws ProfileException if the runs cannot be told apart
     */
    Map<Path, List<Path>> runs(Path root, List<Path> files);

    /**
     * Reads one of the {@link #runs}.
     *
     * @throws ProfileException if a file is damaged or cannot be read
     */
    Profile read(Path folder, List<Path> files, Readers readers);

    /**
     * Replaces the profile in a folder, whole or not at all. Returns what was lost, as {@link #write(Profile,
     * OutputStream)} does.
     *
     * @throws ProfileException if it cannot be written
     */
    List<String> write(Profile profile, Path folder);
}
