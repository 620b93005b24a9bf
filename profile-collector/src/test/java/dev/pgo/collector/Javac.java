package dev.pgo.collector;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles a program that the tests' own compiler settings would not take. */
final class Javac {
    private Javac() {}

    /** Compiles one file into a folder. */
    static void compile(Jdk jdk, Path folder, String file, String source, String... options) throws Exception {
        Path path = folder.resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, source);
        List<String> command = new ArrayList<>(List.of(jdk.tool("javac"), "-J-XX:TieredStopAtLevel=1", "-d", "."));
        command.addAll(List.of(options));
        command.add(file);
        new Host(folder, jdk)
                .finish(new ProcessBuilder(command).directory(folder.toFile()))
                .succeeded();
    }
}
