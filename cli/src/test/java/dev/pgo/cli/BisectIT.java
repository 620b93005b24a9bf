package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Twenty functions turn their branch from {@code good.proftext} to {@code bad.proftext}. Only f7's matters. */
class BisectIT {
    private static final String BISECT = "pgo bisect good.proftext bad.proftext ";

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void writeProfiles() throws IOException {
        StringBuilder good = new StringBuilder(":ir\n");
        StringBuilder bad = new StringBuilder(":ir\n");
        for (int i = 1; i <= 20; i++) {
            good.append("f%d\n%d\n2\n%d\n1\n\n".formatted(i, i, 100 * i));
            bad.append("f%d\n%d\n2\n1\n%d\n\n".formatted(i, i, 100 * i));
        }
        Files.writeString(folder.resolve("good.proftext"), good);
        Files.writeString(folder.resolve("bad.proftext"), bad);
        // Prints f7's first counter.
        Files.writeString(folder.resolve("f7"), "grep -v '^#' \"$1\" | grep -x -A3 f7 | tail -n 1\n");
        pgo = new Pgo(folder);
    }

    private void judge(String script) throws IOException {
        Files.writeString(folder.resolve("judge"), "echo run >> runs; f7=$(sh f7 \"$1\")\n" + script);
    }

    @Test
    void theCulpritIsNamedExplainedAndRepaired() throws IOException {
        judge("echo building; test \"$2\" = '$(a b)' && test $f7 = 700");

        Pgo.Result result = pgo.shell(BISECT + "--repaired fixed.proftext -- sh judge {} '$(a b)'")
                .succeeded();

        assertThat(result.out())
                .startsWith("The difference comes from the profile of f7.")
                .containsPattern("#0 +700 +1\n")
                .doesNotContain("building");
        assertThat(result.err())
                .contains("step 1: GOOD", "step 2 again", "step 3, about 5 to the next suspect")
                .doesNotContain("about 0");
        JsonNode changes = pgo.run("diff", "bad.proftext", "fixed.proftext", "--format", "json")
                .json()
                .get("changes");
        assertThat(changes.findValuesAsText("name")).containsExactly("f7");
        assertThat(pgo.shell("ls -A").out()).doesNotContain(".pgo-bisect");
    }

    @Test
    void theLastNumberPrintedIsTheMeasure() throws IOException {
        judge("echo 'warning 3' >&2; echo \"took 12 rounds and 1,000,$((f7 + 100)).5 ms\"");

        JsonNode report = pgo.shell(BISECT + "--measure --format json -- sh judge {}")
                .succeeded()
                .json();

        assertThat(report.at("/culprits").findValuesAsText("name")).containsExactly("f7");
        assertThat(report.at("/culprits/0/share/value").asDouble()).isEqualTo(1);
        assertThat(report.at("/levels/good").asDouble()).isEqualTo(1_000_800.5);
        assertThat(report.at("/levels/bad").asDouble()).isEqualTo(1_000_101.5);
    }

    @Test
    void whatCannotBeBisectedGetsOneMessage() throws IOException {
        pgo.shell(BISECT + "-- true {}").refused("the two ends do not differ");
        pgo.shell(BISECT + "-- sh -c 'echo no compiler; exit 1' {}").refused("should be the good one", "| no compiler");
        pgo.shell(BISECT + "-- true").refused("has no {}");
        pgo.shell(BISECT + "-- ./missing {}").refused("./missing: cannot run it");
        pgo.shell(BISECT + "--measure -- echo {} 1,5").refused("its last number is '1,5'");
        judge("test $(wc -l < runs) != 3 && test $f7 = 700");
        pgo.shell(BISECT + "-- sh judge {}").refused("flaky");
    }

    @Test
    void aStoppedBisectResumes() throws IOException {
        judge("test $(wc -l < runs) != 6 || exit 130; test $f7 = 700");
        pgo.shell(BISECT + "-- sh judge {}").refused("status 130", "resumes");

        Pgo.Result resumed = pgo.shell(BISECT + "--format json -- sh judge {}").succeeded();

        assertThat(resumed.err()).contains("resuming with 5 results");
        assertThat(Files.readAllLines(folder.resolve("runs")))
                .hasSize(resumed.json().get("runs").asInt() + 1);
    }

    @Test
    void neitherATimeLimitNorASignalLeavesAChild() throws IOException, InterruptedException {
        judge("sleep 600 & echo $! >> children; wait");
        pgo.shell(BISECT + "--timeout 300ms -- sh judge {}").refused("time limit", "could not tell");

        Process process = pgo.builder("bisect", "good.proftext", "bad.proftext", "--", "sh", "judge", "{}")
                .start();
        while (Files.readAllLines(folder.resolve("children")).size() < 3 && process.isAlive()) {
            Thread.sleep(20);
        }
        process.destroy();
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();

        // A process that was killed may wait for ever to be reaped, but has no command line then.
        for (String child : Files.readAllLines(folder.resolve("children"))) {
            assertThat(ProcessHandle.of(Long.parseLong(child))
                            .flatMap(left -> left.info().command()))
                    .isEmpty();
        }
    }
}
