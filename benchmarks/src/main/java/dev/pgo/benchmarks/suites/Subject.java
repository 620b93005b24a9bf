package dev.pgo.benchmarks.suites;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A library with the tests or benchmarks that exercise it.
 *
 * @param library the jar that regressions are planted in
 * @param helper a static method of the library, from a string, that a planted regression may call
 * @param classPath everything else that the tests need
 * @param main the class that runs them, and its arguments
 */
record Subject(String name, Path library, String helper, List<Path> classPath, List<String> main) {
    /** An empty file of hosts keeps the tests that compare or open a URL off the network. */
    private static final String NO_NETWORK = "-Djdk.net.hosts.file=/dev/null";

    private static final String CLI = "commons-cli:commons-cli:1.9.0";
    private static final String CLI_HELPER = "org/apache/commons/cli/Util.stripLeadingHyphens";
    private static final String CSV = "org.apache.commons:commons-csv:1.12.0";

    static Subject named(String name, Path folder) throws IOException, InterruptedException {
        return switch (name) {
            case "cli" -> suite(name, CLI, CLI_HELPER, ".*Test");
            // The two classes that are left out print and parse millions of records.
            case "csv" ->
                suite(name, CSV, "org/apache/commons/csv/CSVFormat.isBlank", "(?!.*(Performance|JiraCsv198)).*Test");
            case "jmh" -> benchmarks(folder);
            default -> throw new IllegalArgumentException("There is no subject " + name);
        };
    }

    boolean isJmh() {
        return name.equals("jmh");
    }

    /** Returns the command that runs it, with some classes in front of the library's. */
    List<String> command(List<String> options, List<Path> first, List<String> mainAndArguments) {
        List<Path> path = new ArrayList<>(first);
        path.add(library);
        path.addAll(classPath);
        List<String> command = new ArrayList<>(List.of(Workspace.java(), NO_NETWORK, "-Djmh.ignoreLock=true"));
        command.addAll(options);
        command.addAll(List.of("-cp", joined(path)));
        command.addAll(mainAndArguments);
        return command;
    }

    private static Subject suite(String name, String library, String helper, String classes)
            throws IOException, InterruptedException {
        Path tests = jar(library, "tests");
        List<Path> path = new ArrayList<>(List.of(tests));
        for (String needed : List.of(
                "commons-codec:commons-codec:1.17.1",
                "commons-io:commons-io:2.17.0",
                "net.bytebuddy:byte-buddy:1.17.7",
                "net.bytebuddy:byte-buddy-agent:1.17.7",
                "org.apache.commons:commons-lang3:3.17.0",
                "org.hamcrest:hamcrest:3.0",
                "org.mockito:mockito-core:5.14.2",
                "org.objenesis:objenesis:3.3")) {
            path.add(jar(needed, ""));
        }
        // JUnit, and H2 for the tests of printing a database.
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*(junit|opentest4j|apiguardian|/h2-|benchmarks/target/classes).*"))
                .forEach(entry -> path.add(Path.of(entry)));
        return new Subject(
                name, jar(library, ""), helper, path, List.of(Launch.class.getName(), tests.toString(), classes));
    }

    private static Subject benchmarks(Path folder) throws IOException, InterruptedException {
        List<Path> path = new ArrayList<>();
        for (String needed : List.of(
                "org.openjdk.jmh:jmh-core:1.37",
                "net.sf.jopt-simple:jopt-simple:5.0.4",
                "org.apache.commons:commons-math3:3.6.1")) {
            path.add(jar(needed, ""));
        }
        Path library = jar(CLI, "");
        String needs = joined(path) + File.pathSeparator + library;
        Path classes = folder.resolve("classes");
        Path jar = folder.resolve("benchmarks.jar");
        Path tools = Path.of(System.getProperty("java.home"), "bin");
        Child.run(List.of(
                tools.resolve("javac").toString(),
                "-cp",
                needs,
                "-processorpath",
                needs + File.pathSeparator + jar("org.openjdk.jmh:jmh-generator-annprocess:1.37", ""),
                "-d",
                classes.toString(),
                copy("CommandLines.java", folder).toString()));
        Child.run(List.of(tools.resolve("jar").toString(), "-cf", jar.toString(), "-C", classes.toString(), "."));
        path.add(jar);
        return new Subject(
                "jmh",
                library,
                CLI_HELPER,
                path,
                List.of("org.openjdk.jmh.Main -f 1 -wi 1 -w 100ms -i 3 -r 100ms".split(" ")));
    }

    /** Copies one of this package's resources into a folder. */
    static Path copy(String file, Path folder) throws IOException {
        try (InputStream in = Objects.requireNonNull(Subject.class.getResourceAsStream(file + ".txt"))) {
            return Files.write(Files.createDirectories(folder).resolve(file), in.readAllBytes());
        }
    }

    static String joined(List<Path> path) {
        return String.join(File.pathSeparator, path.stream().map(Path::toString).toList());
    }

    private static Path jar(String coordinates, String classifier) throws IOException, InterruptedException {
        String[] parts = coordinates.split(":", -1);
        return Workspace.artifact(parts[0], parts[1], parts[2], classifier);
    }
}
