package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Facts;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entries of {@link Facts#CHECKED}: what must be as the build has it, or GCC will not use the counts. */
final class Checks {
    private Checks() {}

    /**
     * The entry under an object's name.
     *
     * @param path of its file below the run's folder, with / between names
     */
    record OfObject(Version version, String path) {
        /** Returns null for a damaged entry. A stored profile must not lead a writer out of its folder. */
        static @Nullable OfObject parse(String entry) {
            String[] parts = entry.split(" ", 2);
            Version version = Version.parse(parts[0]);
            return version != null && parts.length == 2 && staysInside(parts[1])
                    ? new OfObject(version, parts[1])
                    : null;
        }

        private static boolean staysInside(String path) {
            return path.endsWith(GcdaFormat.ENDING)
                    && path.indexOf('\0') < 0
                    && Arrays.stream(path.split("[/\\\\]")).noneMatch(name -> name.matches("\\.{0,2}"))
                    && Path.of(path).getRoot() == null;
        }

        @Override
        public String toString() {
            return version + " " + path;
        }
    }

    /** The entry under a function's name. A file has room for only one schema of a function. */
    record OfFunction(long schema, int lineChecksum) {
        static @Nullable OfFunction parse(String entry) {
            String[] parts = entry.split(" ", 2);
            try {
                return parts.length < 2
                        ? null
                        : new OfFunction(Long.parseUnsignedLong(parts[0], 16), Integer.parseUnsignedInt(parts[1], 16));
            } catch (NumberFormatException e) {
                return null;
            }
        }

        @Override
        public String toString() {
            return Long.toHexString(schema) + " " + Integer.toHexString(lineChecksum);
        }
    }
}
