package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.benchmarks.workloads.TestSuite;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A library's own tests, as published.
 *
 * @param library its coordinates
 * @param packages a pattern for the packages of the tests to run, or for their classes
 * @param needs the coordinates of what else the tests use
 */
record Suite(String library, String packages, List<String> needs) {
    static final Suite COLLECTIONS = new Suite(
            "org.apache.commons:commons-collections4:4.5.0",
            "org.apache.commons.collections4.(list|set|bag|queue|iterators|comparators|trie).*",
            List.of("org.apache.commons:commons-lang3:3.17.0", "commons-io:commons-io:2.19.0"));

    static final List<Suite> ALL = List.of(
            COLLECTIONS,
            new Suite(
                    "org.apache.commons:commons-lang3:3.17.0",
                    "org.apache.commons.lang3.(String|Class|Serial|Thread|Char|builder|exception|math|reflect|stream).*",
                    List.of("org.apache.commons:commons-text:1.12.0", "org.hamcrest:hamcrest:3.0")),
            new Suite(
                    "commons-codec:commons-codec:1.18.0",
                    "org.apache.commons.codec.(binary|net|language.[A-Z]|digest.(DigestUtils|Hmac|Md5|Murmur|Unix)).*",
                    List.of(
                            "org.apache.commons:commons-lang3:3.17.0",
                            "commons-io:commons-io:2.19.0",
                            "org.hamcrest:hamcrest:3.0")));

    /** Returns the arguments of {@code java} that run it. */
    List<String> program() throws IOException, InterruptedException {
        String tests = jar(library, "tests");
        List<String> path = new ArrayList<>(List.of(tests, jar(library, "")));
        for (String needed : needs) {
            path.add(jar(needed, ""));
        }
        path.add(System.getProperty("java.class.path"));
        List<String> program = new ArrayList<>();
        for (String opened : List.of("lang", "lang.reflect", "time", "time.chrono", "util")) {
            program.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED");
        }
        program.addAll(
                List.of("-cp", String.join(File.pathSeparator, path), TestSuite.class.getName(), tests, packages));
        return program;
    }

    private static String jar(String coordinates, String classifier) throws IOException, InterruptedException {
        String[] parts = coordinates.split(":", -1);
        return Workspace.artifact(parts[0], parts[1], parts[2], classifier).toString();
    }
}
