package dev.pgo.format.internal.build;

import dev.pgo.format.model.BuildCode;
import java.nio.file.Path;
import java.util.List;

/** One kind of file that describes a build's code, such as LLVM's IR or class files. */
public interface CodeFormat {
    /** Returns the endings by which its files are known, such as {@code .ll}. */
    List<String> endings();

    /** Returns how a user gets such files, as a sentence. */
    String howToMake();

    /**
     * Reads the files of one build.
     *
     * @param root the file or folder that the user named
     * @param files those under it that have one of the {@link #endings()}, sorted: at least one
     * @throws dev.pgo.format.support.ProfileException if one is damaged, or they describe nothing that is counted
     */
    BuildCode read(Path root, List<Path> files);
}
