package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.testing.Guide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the pull-request guide and the example workflow, on two copies of the shop. */
class PullRequestIT {
    private static final String FORMAT =
            "s/long total = cart.total();/long total = Long.parseLong(String.format(\"%d\", cart.total()));/";

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void checkOut() {
        pgo = new Pgo(folder).with("ROOT", Pgo.ROOT.toString()).with("GITHUB_STEP_SUMMARY", "summary.md");
        pgo.shell("mkdir base head; cp -r \"$ROOT/examples\" base; cp -r \"$ROOT/examples\" head; ln -s \"$ROOT\" pgo")
                .succeeded();
    }

    @AfterEach
    void unlink() throws IOException {
        Files.delete(folder.resolve("pgo"));
    }

    private void edit(String sed) {
        pgo.with("EDIT", sed)
                .shell(
                        "sed \"$EDIT\" base/examples/shop/src/shop/Checkout.java > head/examples/shop/src/shop/Checkout.java")
                .succeeded();
    }

    private static List<String> steps() throws IOException {
        return Files.readAllLines(Pgo.ROOT.resolve("examples/pull-request/workflow.yml")).stream()
                .map(String::strip)
                .filter(line -> line.startsWith("run: "))
                .map(line -> line.substring("run: ".length()))
                .toList();
    }

    @Test
    void theGuideNamesTheCallThatDoesMoreWork() throws IOException {
        edit(FORMAT);
        pgo.shell(steps().get(0)
                        + "; for side in base head; do jar -cfe $side/app.jar shop.Shop -C $side/classes .; done")
                .succeeded();
        List<String> commands = Guide.commands("pull-request");

        pgo.shell(commands.get(0)).exited(1);
        assertThat(Files.readAllLines(folder.resolve("comment.md")).get(0))
                .startsWith("**B does ")
                .contains("Checkout.charge(..), line 21, in its call of String.format");
        assertThat(pgo.shell(commands.get(1)).succeeded().out()).contains("Called by", "Shop.main");
    }

    @Test
    void theWorkflowPassesARename() throws IOException {
        edit("s/shipping/postage/");

        pgo.shell(String.join("\n", steps())).succeeded();
        assertThat(folder.resolve("summary.md")).content().startsWith("**B does the same work.");
    }

    @Test
    void aWorkloadThatFailsIsNoVerdict() {
        pgo.shell("pgo/examples/pull-request/check.sh base head false").exited(2);
        assertThat(folder.resolve("pgo-check/comment.md")).doesNotExist();
    }
}
