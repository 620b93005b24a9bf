package dev.pgo.benchmarks.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A child process that succeeded.
 *
 * @param output its standard output and error
 * @param seconds wall time from start to exit
 */
public record Child(String output, double seconds) {
    /** Runs a command to its end, and throws with its output if it fails. */
    public static Child run(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            throw new IOException(String.join(" ", command) + " exited with " + status + ":\n" + output);
        }
        return new Child(output, seconds);
    }
}
