package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.cli.internal.command.PgoCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs commands in the tests' own JVM, for tests that run hundreds. Paths must be absolute. */
final class InProcess {
    private InProcess() {}

    static void run(Object... arguments) {
        String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(PgoCommand.execute(words)).as(String.join(" ", words)).isZero();
    }

    /** Returns a command's report. */
    static JsonNode json(Object... arguments) throws IOException {
        Path report = Files.createTempFile("pgo-report", ".json");
        try {
            List<Object> words = new ArrayList<>(List.of(arguments));
            words.addAll(List.of("-o", report));
            run(words.toArray());
            return new ObjectMapper().readTree(report.toFile());
        } finally {
            Files.delete(report);
        }
    }
}
