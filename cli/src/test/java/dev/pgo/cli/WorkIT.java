package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work, callers and gates, on real runs of a program and of edits to it. */
class WorkIT {
    private static final String SOURCE = """
            public class Till {
                static int tax(int cents) {
                    return cents / 5;
                }

                static int total(int cents) {
                    int sum = cents;
                    sum += tax(cents);
                    sum += 1;
                    return sum;
                }

                public static void main(String[] args) {
                    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
                        total(i);
                    }
                }
            }
            """;

    @TempDir
    static Path folder;

    private static Pgo pgo;

    @BeforeAll
    static void collect() throws IOException {
        pgo = new Pgo(folder);
        run("base", SOURCE, 1_000);
        run("slow", SOURCE.replace("sum += 1;", "sum += tax(sum);"), 1_000);
        run("longer", SOURCE.replace("total(", "charge("), 3_000);
    }

    private static void run(String name, String source, int calls) throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve(name)).resolve("Till.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
        pgo.run("collect", "--jdk", "-o", name + ".prof", "--", Pgo.JAVA, "-cp", name, "Till", calls)
                .succeeded();
    }

    @Test
    void showListsStaticCallersAndCountsWhatJavapLists() {
        JsonNode show = pgo.run("show", "slow.prof", "--method", "Till.tax", "--per", "Till.total", "--format", "json")
                .succeeded()
                .json();

        assertThat(show.at("/methods/0/callers").toString())
                .isEqualTo("[{\"name\":\"Till.total(I)I\",\"count\":2000}]");
        // iload, iconst_5, idiv and ireturn, twice for each total.
        assertThat(show.at("/work/methods"))
                .filteredOn(row -> row.get("name").asText().equals("Till.tax(I)I"))
                .singleElement()
                .extracting(row -> row.get("own").asDouble())
                .isEqualTo(8.0);
        assertThat(pgo.run("show", "slow.prof", "--method", "Till.tax").out())
                .contains("Called by", "Till.java:8", "Till.java:9");
    }

    @Test
    void theGateFailsAnAddedCallAndQuotesItsLine() {
        Pgo.Result result = pgo.run(
                        "diff",
                        "base.prof",
                        "slow.prof",
                        "--max-work-growth",
                        5,
                        "--sources",
                        "slow",
                        "--format",
                        "markdown")
                .exited(1);

        assertThat(result.out())
                .startsWith("**FAILED: the work grew")
                .contains("added a call of Till.tax", "`sum += tax(sum);`")
                .doesNotContain("`sum += tax(cents);`");
        assertThat(result.err())
                .contains("gate failed: the work grew by", "Till.total(..), line 9, in its call of Till.tax");
        pgo.run("diff", "slow.prof", "base.prof", "--max-work-growth", 0).succeeded();
    }

    @Test
    void aLongerRunOfRenamedCodePassesPerOperationAndOnceAligned() {
        assertThat(pgo.run("diff", "base.prof", "longer.prof", "--max-work-growth", 5)
                        .exited(1)
                        .out())
                .doesNotStartWith("B does")
                .contains("--per METHOD");
        pgo.run("diff", "base.prof", "longer.prof", "--min-overlap", 95).exited(1);
        pgo.run(
                        "diff",
                        "base.prof",
                        "longer.prof",
                        "--max-work-growth",
                        0,
                        "--per",
                        "Till.total",
                        "--min-aligned-overlap",
                        95)
                .succeeded();
    }

    @Test
    void aGateWithoutItsDataIsRefusedAndAMixedFolderIsNamed() {
        pgo.run("diff", "base.prof", "slow.prof", "--max-allocation-growth", 5)
                .refused("base.prof was collected without --memory");
        pgo.shell("mkdir mixed; cp base.prof slow.prof mixed").succeeded();
        assertThat(pgo.run("diff", "base.prof", "mixed").succeeded().err())
                .contains("warning", "different builds", "Till.total(int)");
    }

    @Test
    void aRunThatCrashedIsNoEvidenceAndNoReportIsWritten() throws IOException {
        pgo.run("collect", "--jdk", "-o", "crashed.prof", "--", Pgo.JAVA, "-cp", "base", "Till", "many")
                .exited(1);
        Path comment = Files.writeString(folder.resolve("comment.md"), "as it was");

        pgo.run("diff", "base.prof", "crashed.prof", "--max-work-growth", 5, "--min-overlap", 99, "-o", comment)
                .refused("base.prof exited with 0, but crashed.prof exited with 1");
        assertThat(comment).hasContent("as it was");
        assertThat(pgo.run("diff", "base.prof", "crashed.prof").succeeded().out())
                .doesNotContain("less work");
    }
}
