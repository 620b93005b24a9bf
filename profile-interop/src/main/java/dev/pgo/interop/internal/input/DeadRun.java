package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.bytes.Text;
import dev.pgo.interop.internal.format.FileNames;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The empty file of a process that died, as a profile without counts. It stands for a day that has no other file, so
 * that a blend does not take that day for one on which nothing ran.
 *
 * @param like a sound profile, which gives the toolchain
 */
public record DeadRun(Path path, ProfileSource like) implements ProfileSource {
    /** Returns the start of a notice that goes on with the files' names. */
    public static String describe(int files) {
        return Text.count(files, "empty file") + ", as a process leaves when it dies: ";
    }

    /** Returns one for each day on which only empty files were left. */
    public static List<ProfileSource> ofLostDays(List<FileSource> empty, List<ProfileSource> sound) {
        List<ProfileSource> dead = new ArrayList<>();
        if (!empty.isEmpty() && !sound.isEmpty()) {
            Set<LocalDate> days = new HashSet<>();
            sound.forEach(source -> source.file().flatMap(PathDate::dayOf).ifPresent(days::add));
            for (FileSource source : empty) {
                if (PathDate.dayOf(source.path).filter(days::add).isPresent()) {
                    dead.add(new DeadRun(source.path, sound.get(sound.size() - 1)));
                }
            }
        }
        return dead;
    }

    @Override
    public String name() {
        return FileNames.of(path);
    }

    @Override
    public Optional<Path> file() {
        return Optional.of(path);
    }

    @Override
    public Header header() {
        Header sound = like.header();
        return PathDate.dated(
                Header.builder(sound.toolchain())
                        .dialect(sound.dialect())
                        .runs(0)
                        .build(),
                path);
    }

    @Override
    public Profile read() {
        return Profile.of(header(), List.of(), List.of());
    }
}
