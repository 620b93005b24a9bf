package dev.pgo.interop.internal.folder;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FolderFormat;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that make up one profile's folder. */
public final class Members {
    private Members() {}

    /**
     * Returns a run's files by their paths below its folder. A search for profiles passes over what is hidden, but a
     * build can have objects there, as in libtool's {@code .libs}. So those are added to the ones that were found.
     *
     * @throws ProfileException if the folder cannot be listed
     */
    public static Map<String, Path> of(Path folder, List<Path> found, FolderFormat format) {
        Map<String, Path> members = new TreeMap<>();
        try (Stream<Path> walk = Files.walk(folder.resolve("."))) {
            Stream<Path> hidden = walk.skip(1)
                    .map(file -> folder.resolve(folder.resolve(".").relativize(file)))
                    .filter(file -> isMember(file, format) && isHidden(pathIn(folder, file)));
            Stream.concat(found.stream(), hidden).forEach(file -> {
                String path = pathIn(folder, file);
                if (path.indexOf('\uFFFD') >= 0) {
                    throw new ProfileException(
                            file + ": its name is not UTF-8, so it could not be written again",
                            "Give its object file a name in UTF-8.");
                }
                members.put(path, file);
            });
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        } catch (UncheckedIOException e) {
            throw ProfileException.cannotRead(folder, new IOException(e.getMessage(), e));
        }
        return members;
    }

    /** macOS puts a file's attributes beside it, under its name with {@code ._} in front. */
    static boolean isMember(Path file, FolderFormat format) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(format.ending()) && !name.startsWith("._") && !Files.isDirectory(file);
    }

    static String pathIn(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static boolean isHidden(String path) {
        return (path.startsWith(".") || path.contains("/.")) && !path.contains(OutputFolder.ASIDE);
    }
}
