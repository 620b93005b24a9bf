package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.block;
import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Block.Exit;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MethodDialogTest extends BrowserTest {
    private static final String RUN = "shop.Job.run()V";

    @Test
    void aLineInsideABlockThatRanIsNeverShownAsNotRun(@TempDir Path sources) throws IOException {
        Files.writeString(sources.resolve("Job.java"), """
                package shop;
                try {
                  open();
                  read();
                } catch (Late e) {
                  retry();
                } finally {
                  runs++;
                }
                return;
                """);
        // As javac has it: the usual way is one block with a copy of the finally clause, and each handler has another.
        List<Block> blocks = List.of(
                Block.of(0, 20, 3, 10, Exit.RETURN, 1),
                new Block(30, 40, 5, 9, Exit.NEXT, true, 2, 0, 0, 0, null),
                new Block(50, 60, 8, 9, Exit.THROW, true, 3, 0, 0, 0, null));
        List<Call> calls =
                List.of(new Call(0, "a.B.open()V", 3), new Call(0, "a.B.read()V", 4), new Call(1, "a.B.retry()V", 6));
        ProfileSource run = run("a", shaped(1, blocks, calls, 80_189, 0, 0));
        browser.open(diffPage(run, run, sources));
        openMethod("run");
        assertThat(browser.texts(".source tbody tr"))
                .contains("80,189 80,189 4 read();", "0 0 6 retry();", "≤80,189 ≤80,189 8 runs++;");
    }

    @Test
    void anEditMarksAndLinksItsBlocksAndListsEachCallOnce() throws IOException {
        List<Call> before = List.of(new Call(0, "a.B.put(I)V", 3), new Call(0, "a.B.put(I)V", 3));
        List<Call> after =
                List.of(new Call(0, "a.B.put(J)V", 3), new Call(0, "a.B.put(J)V", 3), new Call(1, "a.B.log()V", 4));
        Block first = block(0, 3, Exit.NEXT);
        Block last = block(20, 8, Exit.RETURN);
        MethodProfile log = method("a.B.log()V", 4, 0);
        browser.open(diffPage(
                run("a", shaped(1, List.of(first, last), before, 9, 9), log),
                run("b", shaped(2, List.of(first, block(10, 4, Exit.THROW), last), after, 9, 4, 9), log)));
        assertThat(browser.texts(".figure dt")).startsWith("Aligned overlap", "Overlap");
        openMethod("run");
        assertThat(browser.text(".facts"))
                .contains(
                        "Calls added B.log()", "Calls with a new name or signature B.put(long) Blocks added line 4 @10")
                .doesNotContain("removed");
        browser.find(".facts dd:last-child button").click();
        assertThat(browser.focused()).isEqualTo(browser.find(".block[data-edit=added]"));
        browser.find(".facts button[data-method]").click();
        assertThat(browser.text("#method-title")).isEqualTo("B.log()");
    }

    private static MethodProfile shaped(long schema, List<Block> blocks, List<Call> calls, long... counts) {
        MethodShape shape = new MethodShape(RUN, schema, "Job.java", false, true, blocks, List.of(), calls, List.of());
        return new MethodProfile(Counts.of(shape, counts, List.of()));
    }
}
