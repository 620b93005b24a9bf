package dev.pgo.interop;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.CodeInputs;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.Readers;
import dev.pgo.interop.internal.input.DeadRun;
import dev.pgo.interop.internal.input.FileSource;
import dev.pgo.interop.internal.input.Folder;
import dev.pgo.interop.internal.input.Formats;
import dev.pgo.interop.internal.input.PhaseSource;
import java.nio.file.Files;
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
 * passed over with a notice, and so is an empty {@code .profraw}. Files whose names differ only in their endings, such
 * as a backup, count once, and are refused if their counts differ.
 *
 * <p>A profile that stores no time gets the date in its file's name, or else in the nearest folder's name that has one,
 * below the working folder.
 *
 * <p>Whatever is wrong with one file (it is missing, empty or damaged, or its phase is unknown or never began) is
 * thrown by that file's source when it is read, so that a caller may leave it out and go on.
 *
 * <p>Instances are immutable. All sources of one instance, and of those derived from it, share their shapes, as
 * those of one {@link dev.pgo.format.ProfileReader} do.
 */
public final class ProfileInputs {
    /**
     * How a build fits a profile.
     *
     * @param fitting how many methods have the same name and schema in both
     * @param misfits how many have only the name in common
     * @param share the part of the profile's counts that lies in those
     */
    public record Fit(String build, String profile, int fitting, int misfits, double share) {
        boolean isWhole() {
            return fitting > 0 && misfits == 0;
        }
    }

    private final Readers readers;
    private final List<Path> excluded;
    private final Consumer<String> notices;
    private final @Nullable AttachedCode code;

    /** Makes a resolver that excludes nothing and gives no notices. */
    public ProfileInputs() {
        this(new Readers(), List.of(), notice -> {}, null);
    }

    private ProfileInputs(Readers readers, List<Path> excluded, Consumer<String> notices, @Nullable AttachedCode code) {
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

    /**
     * Reads a build: a file or a folder of LLVM's instrumented IR or of GCC's notes.
     *
     * @throws ProfileException if it holds no code, code of several kinds, or a damaged file
     */
    public static BuildCode readCode(Path build) {
        return new CodeInputs().read(build);
    }

    /** Returns a resolver whose profiles get their code as they are read, each record from the first build that has it. */
    public ProfileInputs withCode(List<BuildCode> builds) {
        return new ProfileInputs(readers, excluded, notices, new AttachedCode(builds));
    }

    /**
     * Returns the builds that are not quite that of any profile read so far, each with the profile that it fits best.
     *
     * @throws ProfileException if a build fits none of them for the most part
     */
    public List<Fit> checkCode() {
        return code == null ? List.of() : code.check();
    }

    /** Returns whether this resolver came from {@link #withCode}, and no profile read so far has source lines. */
    public boolean sawNoLines() {
        return code != null && !code.sawLines();
    }

    private ProfileSource coded(ProfileSource source) {
        AttachedCode builds = code;
        return builds == null ? source : source.map(profile -> builds.attachTo(source.name(), profile));
    }

    /**
     * Returns the sources of one input: at least one.
     *
     * @throws ProfileException if a folder cannot be listed or holds no profile
     */
    public List<ProfileSource> resolve(String input) {
        return resolve(List.of(input));
    }

    /**
     * Returns the sources of each input in turn.
     *
     * @throws ProfileException if a folder cannot be listed, or there are inputs and none is a profile
     */
    public List<ProfileSource> resolve(List<String> inputs) {
        return resolveEach(inputs).stream().flatMap(List::stream).toList();
    }

    /**
     * Returns the sources of each input apart. An empty file of a dead process has none.
     *
     * @throws ProfileException as {@link #resolve(List)} does
     */
    public List<List<ProfileSource>> resolveEach(List<String> inputs) {
        List<List<ProfileSource>> all = new ArrayList<>();
        List<ProfileSource> sound = new ArrayList<>();
        List<FileSource> empty = new ArrayList<>();
        for (String input : inputs) {
            int hash = phaseMark(input);
            Path path = path(hash < 0 ? input : input.substring(0, hash));
            FileSource file = new FileSource(path, readers);
            List<ProfileSource> sources = new ArrayList<>();
            if (file.isOfDeadProcess()) {
                empty.add(file);
            } else {
                for (ProfileSource source : Files.isDirectory(path) ? profilesIn(path) : List.of(file)) {
                    sound.add(source);
                    sources.add(hash < 0 ? coded(source) : new PhaseSource(coded(source), input.substring(hash + 1)));
                }
            }
            all.add(sources);
        }
        if (!empty.isEmpty()) {
            String first = empty.get(0).name();
            if (sound.isEmpty()) {
                throw new ProfileException(
                        first + ": the file is empty, as a process leaves it when it dies",
                        "Collect the profile again.");
            }
            notices.accept(
                    "passed over " + DeadRun.describe(empty.size()) + first + (empty.size() > 1 ? " and others" : ""));
            all.get(all.size() - 1).addAll(DeadRun.ofLostDays(empty, sound));
        }
        return all;
    }

    private List<ProfileSource> profilesIn(Path path) {
        Folder folder = Folder.list(path, excluded);
        List<ProfileSource> sources = folder.runs(readers);
        String passedOver = String.join("; ", folder.passedOver());
        if (sources.isEmpty()) {
            throw new ProfileException(
                    FileNames.of(path) + ": the folder holds no profile"
                            + (passedOver.isEmpty() ? "" : ", only " + passedOver),
                    "Give a folder with " + Formats.listRead() + " files in it.");
        }
        if (!passedOver.isEmpty()) {
            notices.accept(FileNames.of(path) + ": passed over " + passedOver);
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
        return FileNames.typed(text);
    }
}
