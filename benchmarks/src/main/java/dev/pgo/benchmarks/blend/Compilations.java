package dev.pgo.benchmarks.blend;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A real and noisy workload: ecj recompiles a random handful of a library's files, as a day's commits would make it. */
public final class Compilations {
    /** The release of ecj that the other benchmarks use. */
    public static final String ECJ = "3.46.100";

    private static final int FILES = 20;

    private final Path jar;
    private final List<Path> sources;

    private Compilations(Path jar, List<Path> sources) {
        this.jar = jar;
        this.sources = sources;
    }

    /** Returns compilations of the H2 database's sources, which it unpacks under the folder. */
    public static Compilations ofH2(Path folder) throws IOException, InterruptedException {
        return unpack(folder, "com.h2database", "h2", "2.5.252");
    }

    /** Returns compilations of the Rhino JavaScript engine's sources, which it unpacks under the folder. */
    public static Compilations ofRhino(Path folder) throws IOException, InterruptedException {
        return unpack(folder, "org.mozilla", "rhino", "1.9.2");
    }

    /** Profiles one compilation, whose files the seed picks, and stamps it with the day. */
    public void collect(String ecj, long seed, LocalDate day, Path profile, String... ecjOptions)
            throws IOException, InterruptedException {
        List<Path> shuffled = new ArrayList<>(sources);
        Collections.shuffle(shuffled, new Random(seed));
        List<String> command = new ArrayList<>(
                List.of(Workspace.pgo(), "collect", "-o", profile.toString(), "--time", day.toString(), "--"));
        // The counts are the same under any JIT, and the first tier finishes a short run soonest.
        command.addAll(List.of(Workspace.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"));
        command.add(Workspace.artifact("org.eclipse.jdt", "ecj", ecj, "").toString());
        command.addAll(List.of("-17", "-proc:none", "-nowarn", "-d", "none", "-cp", jar.toString()));
        // A few files need optional libraries that are not here.
        command.add("-proceedOnError");
        command.addAll(List.of(ecjOptions));
        shuffled.subList(0, FILES).forEach(file -> command.add(file.toString()));
        Child.run(command);
    }

    private static Compilations unpack(Path folder, String group, String name, String version)
            throws IOException, InterruptedException {
        List<Path> sources = new ArrayList<>();
        try (FileSystem zip = FileSystems.newFileSystem(Workspace.artifact(group, name, version, "sources"));
                Stream<Path> entries = Files.walk(zip.getPath("org"))) {
            for (Path entry : entries.sorted().toList()) {
                if (entry.toString().endsWith(".java") && !entry.toString().endsWith("-info.java")) {
                    Path file = folder.resolve(name).resolve(entry.toString());
                    Files.createDirectories(file.getParent());
                    sources.add(Files.copy(entry, file));
                }
            }
        }
        return new Compilations(Workspace.artifact(group, name, version, ""), sources);
    }
}
