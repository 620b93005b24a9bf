package dev.pgo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Runs the packaged product as a user would: through the launcher, in a folder of the test's own, on the test's JDK.
 * For tests named {@code *IT}.
 */
public final class Pgo {
    /** The checkout. */
    public static final Path ROOT = Path.of(System.getProperty("pgo.root"));

    /** The {@code java} of the JDK that runs the tests. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final int TIMEOUT_MINUTES = 5;

    private final Path folder;
    private final Map<String, String> environment;

    /** What a finished process left. */
    public record Result(int status, String out, String err) {
        /** Asserts exit 0. */
        public Result succeeded() {
            return exited(0);
        }

        /** Asserts an exit status. */
        public Result exited(int expected) {
            assertThat(status).as("exit status; output:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        /** Asserts the promise for bad input: exit 2, no result, and a message with these words but no stack trace. */
        public Result refused(String... words) {
            exited(2);
            assertThat(out).isEmpty();
            assertThat(err).contains("pgo: ").doesNotContain("\tat ", "internal error");
            for (String word : words) {
                assertThat(err).contains(word);
            }
            return this;
        }

        /** Parses standard output. */
        public JsonNode json() {
            try {
                return new ObjectMapper().readTree(out);
            } catch (IOException e) {
                throw new AssertionError("not JSON: " + out + err, e);
            }
        }
    }

    /** Works in the given folder, usually a {@code @TempDir}. */
    public Pgo(Path folder) {
        this(folder, Map.of());
    }

    private Pgo(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
    }

    /** Returns a runner that also sets an environment variable. */
    public Pgo with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Pgo(folder, more);
    }

    /** Runs {@code pgo} to its end. Arguments may be strings, paths or numbers. */
    public Result run(Object... arguments) {
        return finish(builder(arguments));
    }

    /** Runs a shell script to its end, stopping at the first failure. It has {@code pgo} and {@code java} on its PATH. */
    public Result shell(String script) {
        return finish(prepare(List.of("bash", "-euo", "pipefail", "-c", script)));
    }

    /** Returns {@code pgo} ready to start, for tests that feed, signal or kill it. Its process is the JVM itself. */
    public ProcessBuilder builder(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(ROOT.resolve("pgo").toString()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return prepare(command);
    }

    private ProcessBuilder prepare(List<String> command) {
        assertThat(ROOT.resolve("cli/target/pgo.jar"))
                .as("the packaged jar: name the test *IT and run mvn verify")
                .exists();
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        Map<String, String> variables = builder.environment();
        variables.keySet().removeAll(List.of("COLUMNS", "NO_COLOR", "PGO_OPTS"));
        variables.keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("PATH", ROOT + ":" + Path.of(JAVA).getParent() + ":" + variables.get("PATH"));
        variables.putAll(environment);
        return builder;
    }

    private static Result finish(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile("pgo-out", ".txt");
            Path err = Files.createTempFile("pgo-err", ".txt");
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Result(process.exitValue(), text(out), text(err));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
