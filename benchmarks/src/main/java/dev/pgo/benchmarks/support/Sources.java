package dev.pgo.benchmarks.support;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The published sources of real libraries, for a compiler to work on. */
public final class Sources {
    private Sources() {}

    /** Returns a fresh folder with a library's Java files. */
    public static Path of(String group, String name, String version) throws IOException, InterruptedException {
        Path jar = Workspace.artifact(group, name, version, "sources");
        Path folder = Workspace.scratch("sources/" + name + "-" + version);
        try (FileSystem zip = FileSystems.newFileSystem(jar);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".java")).toList()) {
                if (!entry.endsWith("module-info.java")) {
                    Path file = folder.resolve(entry.toString().substring(1));
                    Files.createDirectories(file.resolveSibling(""));
                    Files.copy(entry, file);
                }
            }
        }
        return folder;
    }
}
