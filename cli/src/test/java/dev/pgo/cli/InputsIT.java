package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What all commands do alike with their inputs. Each run in {@code runs/} took 20,000 orders. */
class InputsIT {
    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void copyRuns() {
        pgo = new Pgo(folder)
                .with(
                        "FROM",
                        Pgo.ROOT.resolve("cli/src/test/resources/released").toString());
        pgo.shell("""
                mkdir -p runs/more
                for name in a b more/c; do cp "$FROM/memory.prof" runs/$name.prof; done
                cp "$FROM/phases.prof" run && gzip -c run > run.prof.gz && cp run run.prof
                """).succeeded();
    }

    @Test
    void noOutputTakesThePlaceOfAnInputOfWhichAPhaseIsRead() {
        for (String command : List.of(
                "show run.prof.gz#steady -o run.prof.gz",
                "show run#steady -o ./run",
                "diff runs run#steady -o run",
                "stability run#startup run#steady -o run",
                "bisect run#startup run#steady -o run -- true {}",
                "bisect run.prof#startup run.prof#steady --repaired run.prof -- true {}",
                "convert run.prof#steady -o run.prof",
                "merge run.prof#steady -o run.prof")) {
            pgo.shell("pgo " + command).refused("would take the place of");
        }
        pgo.shell("cmp run \"$FROM/phases.prof\"; cmp run run.prof; gunzip -c run.prof.gz | cmp - run")
                .succeeded();
    }

    /** The tests have libraries that the packaged jar lacks. */
    @Test
    void thePackagedJarWritesAndReadsEachExportOfAJvmProfile() {
        for (String file : List.of("out.iprof", "out.pb.gz")) {
            pgo.shell("pgo convert run.prof -o " + file + " && pgo show " + file)
                    .succeeded();
        }
    }

    @Test
    void theNarrowestWeightIsAFilesOnlyOne() {
        pgo.shell("pgo merge --weight 2,runs/ --weight 5,runs/a.prof --weight 3,runs/more")
                .succeeded();

        assertThat(orders("merged.prof")).isEqualTo((5 + 2 + 3) * 20_000);
    }

    @Test
    void weightsAndBlendsLeaveTheMemoryOfARunAsItIs() {
        pgo.shell(
                        "pgo merge runs --blend-days 3 -o blend.prof; pgo merge --weight 4,blend.prof --weight 0.5,runs -o mix.prof")
                .succeeded();

        JsonNode allocated = pgo.run("diff", "runs/a.prof", "mix.prof", "--format", "json")
                .json()
                .at("/memory/allocated");
        assertThat(allocated.get("bytesB").asLong())
                .isPositive()
                .isEqualTo(allocated.get("bytesA").asLong());
    }

    @Test
    void everyCommandThatTakesAFolderCanSkipABadFile() {
        pgo.shell("touch runs/empty.prof").succeeded();
        for (String command :
                List.of("show runs", "diff run runs", "stability runs", "merge runs", "convert runs -o all.prof")) {
            pgo.shell("pgo " + command).refused("runs/empty.prof", "--skip-bad");
            assertThat(pgo.shell("pgo " + command + " --skip-bad").succeeded().err())
                    .contains("runs/empty.prof");
        }
        assertThat(orders("all.prof")).isEqualTo(3 * 20_000);
    }

    private long orders(String profile) {
        return pgo.run("show", profile, "--method", "Checkout.charge", "--format", "json")
                .json()
                .at("/methods/0/entries")
                .asLong();
    }
}
