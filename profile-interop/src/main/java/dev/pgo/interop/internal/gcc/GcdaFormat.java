package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.Readers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The counts of a program built with GCC's {@code -fprofile-generate}: a folder with one file for each object. */
public final class GcdaFormat extends FolderFormat {
    static final String ENDING = ".gcda";

    public GcdaFormat() {
        super(ENDING, "GCC", Toolchain.GCC);
    }

    @Override
    public boolean recognises(Head head) {
        return head.startsWith("adcg", "gcda");
    }

    /** Takes a copy such as {@code main.gcda.bak} for a stray, as it is no part of its run. */
    @Override
    public boolean isProfile(Input input) {
        return false;
    }

    /** Reads one file as a run of one object. */
    @Override
    public Profile read(Input input) throws IOException {
        String name = String.valueOf(input.file().getFileName());
        GcdaReader reader = new GcdaReader();
        reader.add(
                input.name(),
                name.endsWith(ENDING) ? name : name + ENDING,
                GcovFile.open(input.name(), input.in(), GcovFile.Kind.COUNTS));
        return reader.finish(input.readers());
    }

    @Override
    public Map<Path, List<Path>> runs(Path root, List<Path> files, Predicate<Path> isDated) {
        return Runs.below(root, files, isDated);
    }

    @Override
    public Profile read(Map<String, Path> files, Readers readers) {
        GcdaReader reader = new GcdaReader();
        files.forEach((path, file) -> reader.add(file.toString(), path, GcovFile.open(file, GcovFile.Kind.COUNTS)));
        return reader.finish(readers);
    }

    @Override
    public List<String> write(Profile profile, Path folder, Map<String, byte[]> files) {
        return GcdaWriter.write(folder.toString(), profile, files);
    }

    @Override
    public boolean wrote(Path file) {
        try {
            return Gcda.isOurStamp(GcovFile.open(file, GcovFile.Kind.COUNTS).stamp());
        } catch (ProfileException e) {
            return false;
        }
    }
}
