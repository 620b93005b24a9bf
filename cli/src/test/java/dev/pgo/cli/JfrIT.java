package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JfrIT {
    @TempDir
    Path folder;

    @Test
    void everyCommandTakesTheRecordingsOfARealJvm() throws Exception {
        Files.writeString(folder.resolve("Spin.java"), """
                class Spin {
                    public static void main(String[] args) {
                        long x = 1;
                        for (int round = 0; round < 5_000; round++) x = mix(x);
                        System.out.println(x);
                    }

                    static long mix(long x) {
                        for (int i = 0; i < 100_000; i++) x = x * 31 + (x >>> 7);
                        return x;
                    }
                }""");
        Pgo pgo = new Pgo(folder);
        pgo.shell("""
                javac Spin.java
                mkdir profiles
                for run in a b; do java -XX:-Inline -XX:StartFlightRecording=settings=profile,filename=profiles/$run.jfr Spin; done
                jfr print --events jdk.ExecutionSample profiles/a.jfr > printed
                jfr print --events jdk.ExecutionSample profiles/b.jfr >> printed
                pgo merge profiles -o sum.prof
                """).succeeded();
        JsonNode sum =
                pgo.run("show", "sum.prof", "--format", "json").succeeded().json();
        assertThat(sum.get("total").asLong())
                .isEqualTo(Files.readAllLines(folder.resolve("printed")).stream()
                        .filter(line -> line.contains("stackTrace = ["))
                        .count());
        assertThat(sum.at("/methods/0/name").asText()).isEqualTo("Spin.mix(J)J");
        assertThat(pgo.run("diff", "profiles/a.jfr", "profiles/b.jfr", "--format", "json")
                        .succeeded()
                        .json()
                        .at("/methods/matched")
                        .asInt())
                .isGreaterThanOrEqualTo(2);
        assertThat(pgo.run("stability", "profiles", "--format", "json")
                        .succeeded()
                        .json()
                        .get("runs")
                        .asInt())
                .isEqualTo(2);
    }
}
