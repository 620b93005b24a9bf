package dev.pgo.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The compilers and other programs that some tests hold the product to. */
public final class Tools {
    private Tools() {}

    /** Returns a program on the PATH. Without it the test is skipped, or fails if {@code pgo.requireTools} is set. */
    public static Path require(String name) {
        // Debian puts LLVM's version in its programs' names.
        for (String file : List.of(name + "-22", name)) {
            for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
                Path program = Path.of(folder, file);
                if (Files.isRegularFile(program) && Files.isExecutable(program)) {
                    return program;
                }
            }
        }
        return missing(name + " is not on the PATH");
    }

    /** Skips the test for want of a file, or fails it if {@code pgo.requireTools} is set. It never returns. */
    public static Path missing(String reason) {
        if (Boolean.getBoolean("pgo.requireTools")) {
            throw new AssertionError(reason);
        }
        System.err.println("Skipped: " + reason + ".");
        return abort(reason);
    }

    /** Runs a command in a folder, requires that it succeeds, and returns what it wrote to both streams. */
    public static String run(Path folder, Object... command) throws IOException, InterruptedException {
        List<String> words = Arrays.stream(command).map(Object::toString).toList();
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", words, output).isZero();
        return output;
    }
}
