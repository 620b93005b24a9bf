package dev.pgo.interop.internal.format;

import dev.pgo.format.support.ProfileException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Names of files as text. A name may hold bytes that are no text in the locale's encoding. A {@link Path} from a folder's
 * listing keeps them, but its string has U+FFFD for each, and may then be another file's too.
 */
public final class FileNames {
    private static final char LOST = '\uFFFD';

    private FileNames() {}

    /** Returns whether a path's string still leads to it. */
    public static boolean isSpelled(String path) {
        return path.indexOf(LOST) < 0;
    }

    /** Returns the path's string, in which a name that is not text is escaped as in a URL: {@code caf%E9.profraw}. */
    public static String of(Path file) {
        String text = file.toString();
        if (isSpelled(text)) {
            return text;
        }
        Path parent = file.getParent();
        String name = String.valueOf(file.getFileName());
        if (!isSpelled(name)) {
            name = file.toUri().getRawPath().replaceFirst(".*/([^/]+)/?$", "$1");
        }
        return parent == null ? name : of(parent) + (parent.getNameCount() == 0 ? "" : File.separator) + name;
    }

    /**
     * Returns the path that a user typed. Java has lost the bytes of an argument that are no text, so such a name is
     * looked for in its folder.
     *
     * @throws ProfileException if it is no path, or could be several
     */
    public static Path typed(String text) {
        try {
            if (isSpelled(text)) {
                return Path.of(text);
            }
            File typed = new File(text);
            Path parent = typed(Objects.requireNonNullElse(typed.getParent(), ""));
            return isSpelled(typed.getName()) ? parent.resolve(typed.getName()) : find(parent, typed.getName(), text);
        } catch (InvalidPathException e) {
            throw new ProfileException(text + ": not a path: " + e.getReason(), "Check its spelling.", e);
        }
    }

    private static Path find(Path folder, String name, String text) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> found = entries.filter(
                            entry -> String.valueOf(entry.getFileName()).equals(name))
                    .toList();
            if (found.size() > 1) {
                throw new ProfileException(
                        text + ": the name is not text in this locale, and could be " + of(found.get(0)) + " or "
                                + of(found.get(1)),
                        "Give their folder, or rename them.");
            }
            return found.isEmpty() ? folder.resolve(name) : found.get(0);
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
    }
}
