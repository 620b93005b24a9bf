package dev.pgo.benchmarks.attach;

import dev.pgo.benchmarks.workloads.OnRequest;
import java.io.IOException;

/** A JVM that stays, and runs workloads on request. */
final class Resident implements AutoCloseable {
    private final Process process;

    Resident(String java) throws IOException {
        process = new ProcessBuilder(
                        java,
                        "-Xms512m",
                        "-Xmx512m",
                        "-XX:+UseG1GC",
                        "-XX:+EnableDynamicAgentLoading",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OnRequest.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    long pid() {
        return process.pid();
    }

    /** Runs a workload for a while, and returns the seconds of its best iteration. */
    double run(String workload, double seconds) throws IOException {
        return Double.parseDouble(ask(workload + " " + seconds)[0]);
    }

    /** Returns the MB of live heap and of used metaspace. */
    double[] memory() throws IOException {
        String[] bytes = ask("memory");
        return new double[] {Long.parseLong(bytes[0]) / 1e6, Long.parseLong(bytes[1]) / 1e6};
    }

    private String[] ask(String request) throws IOException {
        process.outputWriter().write(request + "\n");
        process.outputWriter().flush();
        String answer = process.inputReader().readLine();
        if (answer == null) {
            throw new IOException("the JVM died during " + request);
        }
        return answer.split(" ", -1);
    }

    @Override
    public void close() {
        process.destroy();
    }
}
