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
import java.util.Set;

/**
 * The empty file of a process that died, as a profile without counts. It stands for a day that has no other file, so
 * that a blend does not take that day for one on which nothing ran.
 *
 * @param like a sound profile, which gives the toolchain
 */
public record DeadRun(Path file, ProfileSource like) implements InputSource {
    /** Returns the start of a notice that goes on with the files' names. */
    public static String describe(int files) {
        return Text.count(files, "empty file") + ", as a process leaves when it dies: ";
    }

    /** Returns one for each day on which only empty files were left. */
    public static List<InputSource> ofLostDays(List<FileSource> empty, List<InputSource> sound) {
        List<InputSource> dead = new ArrayList<>();
        if (!empty.isEmpty() && !sound.isEmpty()) {
            Set<LocalDate> days = new HashSet<>();
            sound.forEach(source -> PathDate.dayOf(source.file()).ifPresent(days::add));
            for (FileSource source : empty) {
                if (PathDate.dayOf(source.file()).filter(days::add).isPresent()) {
                    dead.add(new DeadRun(source.file(), sound.get(sound.size() - 1)));
                }
            }
        }
        return dead;
    }

    @Override
    public String name() {
        return FileNames.of(file);
    }

    @Override
    public Header header() {
        Header sound = like.header();
        return PathDate.dated(
                Header.builder(sound.toolchain())
                        .dialect(sound.dialect())
                        .runs(0)
                        .build(),
                file);
    }

    @Override
    public Profile read() {
        return Profile.of(header(), List.of(), List.of());
    }
}
