package dev.pgo.interop;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Readers;
import dev.pgo.interop.internal.input.CodedSource;
import dev.pgo.interop.internal.input.FileSource;
import dev.pgo.interop.internal.input.Folder;
import dev.pgo.interop.internal.input.Formats;
import dev.pgo.interop.internal.input.PhaseSource;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns inputs, as users type them, into profiles that are read on demand. An input is a file in any readable format
 * (told by content), a folder of them, or either followed by {@code #PHASE}. A path that exists as typed wins over the
 * reading with a phase.
 *
 * <p>A folder is searched recursively and yields its files sorted by path, each once. It yields those that have a
 * profile's ending or a profile's content, and passes over hidden files and folders. Other files, such as a README, are
 * passed over with a notice.
 *
 * <p>A profile that stores no time gets the date in its file's name, or else in the nearest folder's name that has one.
 *
 * <p>Whatever is wrong with one file (it is missing, empty or damaged, or its phase is unknown or never began) is
 * thrown by that file's source when it is read, so that a caller may leave it out and go on.
 *
 * <p>Instances are immutable. All sources of one instance, and of those derived from it, share their shapes, as
 * those of one {@link dev.pgo.format.ProfileReader} do.
 */
public final class ProfileInputs {
    private final Readers readers;
    private final List<Path> excluded;
    private final @Nullable Consumer<String> notices;
    private final @Nullable AttachedCode code;

    /** Makes a resolver that excludes nothing and gives no notices. */
    public ProfileInputs() {
        this(new Readers(), List.of(), null, null);
    }

    private ProfileInputs(
            Readers readers, List<Path> excluded, @Nullable Consumer<String> notices, @Nullable AttachedCode code) {
        this.code = code;
        this.readers = readers;
        this.excluded = excluded;
        this.notices = notices;
    }

    /** Returns a resolver whose folders never yield this file, usually the output. It may still be named directly. */
    public ProfileInputs excluding(Path file) {
        List<Path> more = new ArrayList<>(excluded);
        more.add(file);
        return new ProfileInputs(readers, List.copyOf(more), notices, code);
    }

    /** Returns a resolver that reports, in one line for each folder, the files that it passed over. */
    public ProfileInputs withNotices(Consumer<String> listener) {
        return new ProfileInputs(readers, excluded, listener, code);
    }

    /** Returns a resolver whose profiles get the code of some builds as they are read. */
    public ProfileInputs withCode(AttachedCode builds) {
        return new ProfileInputs(readers, excluded, notices, builds);
    }

    private ProfileSource coded(FileSource source) {
        AttachedCode builds = code;
        return builds == null ? source : new CodedSource(source, profile -> builds.attachTo(source.name(), profile));
    }

    /**
     * Returns the sources of one input: at least one.
     *
     * @throws ProfileException if a folder cannot be listed or holds no profile
     */
    public List<ProfileSource> resolve(String input) {
        int hash = phaseMark(input);
        Path path = path(hash < 0 ? input : input.substring(0, hash));
        List<ProfileSource> sources = new ArrayList<>();
        for (FileSource source : Files.isDirectory(path) ? profilesIn(path) : List.of(new FileSource(path, readers))) {
            sources.add(hash < 0 ? coded(source) : new PhaseSource(coded(source), input.substring(hash + 1)));
        }
        return List.copyOf(sources);
    }

    /** Returns the sources of each input in turn. */
    public List<ProfileSource> resolve(List<String> inputs) {
        List<ProfileSource> sources = new ArrayList<>();
        for (String input : inputs) {
            sources.addAll(resolve(input));
        }
        return List.copyOf(sources);
    }

    private List<FileSource> profilesIn(Path path) {
        Folder folder = Folder.list(path, excluded);
        List<FileSource> sources = folder.sources(readers);
        if (sources.isEmpty()) {
            throw new ProfileException(
                    path + ": the folder holds no profile"
                            + (folder.strays().isEmpty() ? "" : ", only " + folder.describeStrays()),
                    "Give a folder with " + Formats.listRead() + " files in it.");
        }
        if (notices != null && !folder.strays().isEmpty()) {
            notices.accept(path + ": passed over what is not a readable profile: " + folder.describeStrays());
        }
        return sources;
    }

    /** Returns the index of the '#' that follows the longest existing path, or -1 if the input names no phase. */
    private static int phaseMark(String input) {
        if (input.indexOf('#') < 0 || Files.exists(path(input))) {
            return -1;
        }
        for (int at = input.lastIndexOf('#'); at > 0; at = input.lastIndexOf('#', at - 1)) {
            if (Files.exists(path(input.substring(0, at)))) {
                return at;
            }
        }
        return -1;
    }

    private static Path path(String text) {
        // Java takes an empty path for the working folder; from a script it is an unset variable.
        if (text.isEmpty()) {
            throw new ProfileException("an input's name is empty", "Give a profile or a folder of profiles.");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new ProfileException(text + ": not a path: " + e.getReason(), "Check its spelling.", e);
        }
    }
}
