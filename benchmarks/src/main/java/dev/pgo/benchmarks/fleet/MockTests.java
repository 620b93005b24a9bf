package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A real C++ program with long names and value sites: Google Mock's own tests, from Debian's {@code googletest}. It is built
 * without inlining, so that each instance of a template is a function.
 */
final class MockTests {
    private static final Path SOURCES = Path.of(System.getProperty("pgo.googletest", "/usr/src/googletest"));

    private MockTests() {}

    /** Writes the profile of one run, without the tests that fork. */
    static void run(Path profile) throws IOException, InterruptedException {
        Path raw = profile.resolveSibling("run.profraw");
        Child.run(List.of("env", "LLVM_PROFILE_FILE=" + raw, program().toString(), "--gtest_filter=-*Death*:*Dies*"));
        Child.run(List.of("llvm-profdata-22", "merge", raw.toString(), "-o", profile.toString()));
        Files.delete(raw);
    }

    /** Builds it once, which takes minutes. */
    private static Path program() throws IOException, InterruptedException {
        Path program = Workspace.root().resolve("benchmarks/target/artifacts/gmock-tests");
        if (!Files.exists(program)) {
            Files.createDirectories(program.resolveSibling(""));
            List<String> command = new ArrayList<>(List.of("clang++-22", "-std=c++17", "-O0", "-w"));
            command.addAll(List.of("-fprofile-generate", "-o", program.toString()));
            for (String folder : List.of("googletest", "googlemock")) {
                command.add("-I" + SOURCES.resolve(folder));
                command.add("-I" + SOURCES.resolve(folder).resolve("include"));
            }
            for (String file : List.of(
                    "googletest/src/gtest-all.cc",
                    "googlemock/src/gmock-all.cc",
                    "googlemock/test/gmock_all_test.cc")) {
                command.add(SOURCES.resolve(file).toString());
            }
            Child.run(command);
        }
        return program;
    }
}
