package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.cli.programs.RunTestClass;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Slow;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the pull-request guide and the example workflow, on two copies of the shop. To keep it quick and off the
 * network, a script that compiles and runs the tests stands in for Maven; {@code benchmarks/run suites} uses the real one.
 */
class PullRequestIT {
    private static final String FORMAT =
            "s/long total = cart.total();/long total = Long.parseLong(String.format(\"%d\", cart.total()));/";
    private static final String MAVEN = """
            #!/bin/sh
            [ -d classes ] || JAVA_TOOL_OPTIONS= javac -proc:none -d classes src/shop/*.java test/shop/*.java
            exec java -XX:TieredStopAtLevel=1 -cp "classes:$CLASSPATH" %s shop.ShopTest
            """.formatted(RunTestClass.class.getName());

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void checkOut() {
        pgo = new Pgo(folder)
                .with("ROOT", Pgo.ROOT.toString())
                .with("MAVEN", MAVEN)
                .with("CLASSPATH", System.getProperty("java.class.path"))
                .with("GITHUB_STEP_SUMMARY", "summary.md");
        shell("""
                mkdir bin; printf %s "$MAVEN" > bin/mvn; chmod +x bin/mvn
                cp -r "$ROOT/examples/shop" head; ln -s "$ROOT" pgo""").succeeded();
    }

    @AfterEach
    void unlink() throws IOException {
        Files.delete(folder.resolve("pgo"));
    }

    private Pgo.Result shell(String script) {
        return pgo.shell("PATH=\"$PWD/bin:$PATH\"\n" + script);
    }

    private void edit(String sed) {
        pgo.with("EDIT", sed)
                .shell("sed \"$EDIT\" head/src/shop/Checkout.java > edited; mv edited head/src/shop/Checkout.java")
                .succeeded();
    }

    @Test
    void theGuideNamesTheEditAndTheTestsThatItSlowed() throws IOException {
        shell("cp -r head base").succeeded();
        edit(FORMAT);
        List<String> commands = Guide.commands("pull-request");

        assertThat(shell(commands.get(0)).exited(1).out())
                .startsWith("FAILED: Checkout.charge(..), line ")
                .contains(
                        "made 3 tests do",
                        "| long total = Long.parseLong(",
                        "ShopTest.everyOrderCostsSomething(int)[3]")
                .doesNotContain("noCartIsEmpty");
        assertThat(shell(commands.get(1)).succeeded().out()).contains("As a test", "Checkout.charge");
    }

    @Test
    void theGuideNamesTheCallThatAProgramDoesMoreWorkIn() throws IOException {
        shell("cp -r head base").succeeded();
        edit(FORMAT);
        shell("for side in base head; do javac -proc:none -d $side/classes $side/src/shop/*.java;"
                        + " jar -cfe $side/app.jar shop.Shop -C $side/classes .; done")
                .succeeded();

        shell(Guide.commands("pull-request").get(2)).exited(1);
        assertThat(Files.readAllLines(folder.resolve("comment.md")).get(0))
                .contains("Checkout.charge(..), line 21, in its call of String.format");
    }

    /** The base branch has moved on, to a slower version, since the pull request left it. */
    @Test
    @Slow
    void theWorkflowPassesAHarmlessEditAgainstTheMergesFirstParent() throws IOException {
        Tools.require("git");
        String git = "git -C head -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false ";
        shell(git + "init -q -b main; " + git + "add .; " + git + "commit -qm start; " + git + "branch request")
                .succeeded();
        edit(FORMAT);
        shell(git + "commit -qam slower; " + git + "checkout -q request").succeeded();
        edit("s/PARCEL [*] parcels/parcels * PARCEL/");
        shell(git + "commit -qam harmless; " + git + "checkout -q --detach main; " + git + "merge -q --no-edit request")
                .succeeded();
        List<String> steps = Files.readAllLines(Pgo.ROOT.resolve("examples/pull-request/workflow.yml")).stream()
                .map(String::strip)
                .filter(line -> line.startsWith("run: "))
                .map(line -> line.substring("run: ".length()))
                .toList();

        shell(String.join("\n", steps)).succeeded();
        assertThat(folder.resolve("summary.md"))
                .content()
                .startsWith("**PASSED")
                .contains("No test does over 5% more work");
    }

    @Test
    void aCommandThatFailsIsNoVerdict() {
        shell("cp -r head base; pgo/examples/pull-request/check.sh base head false")
                .exited(2);
        shell("pgo/examples/pull-request/check.sh --tests base head false").exited(2);
        assertThat(folder.resolve("pgo-check/comment.md")).doesNotExist();
    }
}
