package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** GCC is the judge: it must take whatever we write, with no -fprofile-correction and no warning. */
class GccIT {
    private static final String COMPILERS = "dev.pgo.cli.GccProject#compilers";

    @TempDir
    Path folder;

    private GccProject instrumented(String compiler, int functions) throws Exception {
        GccProject project = new GccProject(folder, GccProject.require(compiler), functions);
        project.instrument();
        return project;
    }

    @ParameterizedTest
    @MethodSource(COMPILERS)
    void ourSumGivesTheObjectsOfGcovTools(String compiler) throws Exception {
        GccProject project = instrumented(compiler, 300);
        Path first = project.run("first", 100_003, 2, 8);
        Path second = project.run("second", 270_001, 6, 5);
        project.gcovTool("merge", first, second, "-o", "theirs");
        InProcess.run("merge", first, second, "-o", folder.resolve("ours"));

        assertThat(InProcess.json("show", folder.resolve("ours"), "--format", "json")
                        .get("methodsRun")
                        .asInt())
                .isGreaterThan(300);
        assertThat(project.build(folder.resolve("ours")).equals(project.build(folder.resolve("theirs"))))
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource(COMPILERS)
    void weightsBlendsAndHoldsCompile(String compiler) throws Exception {
        GccProject project = instrumented(compiler, 20);
        Path out = folder.resolve("gcda");
        Path profiles = folder.resolve("profiles");
        Path first = project.run("profiles/2026-03-01", 100_003, 2, 8);
        Path second = project.run("profiles/2026-03-02", 270_001, 2, 8);
        project.run("profiles/2026-03-03", 170_009, 2, 8);

        InProcess.run("merge", "--weight", "0.3," + first, "--weight", "0.7," + second, "-o", out);
        assertThat(total(out)).isEqualTo(3 * total(first) + 7 * total(second));
        project.build(out);

        InProcess.run("merge", profiles, "--normalize", "-o", out);
        project.build(out);

        InProcess.run("merge", profiles, "--blend-days", 1, "-o", out);
        List<String> before = project.build(out);
        InProcess.run("merge", profiles, "--blend-days", 3, "--half-life", 2, "--hold", out, "-o", out);
        assertThat(project.build(out).equals(before))
                .as("a quiet day keeps the objects")
                .isTrue();

        for (int day = 4; day <= 6; day++) {
            project.run("profiles/2026-03-0" + day, 90_001 * day, 6, 5);
            InProcess.run("merge", profiles, "--blend-days", 3, "--hold", out, "-o", out);
        }
        assertThat(project.build(out).equals(before)).as("a shift changes them").isFalse();
        assertThat(overlap(out, profiles.resolve("2026-03-06"))).isGreaterThan(0.95);
    }

    @Test
    void aNightlyJobFollowsEditsAndKeepsAProgramThatDidNotRun() throws Exception {
        GccProject project = instrumented("gcc", 10);
        Path out = folder.resolve("gcda");
        List<UnaryOperator<String>> edits = List.of(
                source -> "\n" + source,
                source -> source.replace("f1(unsigned n) {", "f1(unsigned n) { if (n % 77 == 3) sink = 1;"),
                source -> source.replace("f2(unsigned n) {", "f2(unsigned n) { sink = n % size;"),
                source -> source.replace(" if (n % 77 == 3) sink = 1;", ""));
        for (int day = 0; day <= edits.size() + 2; day++) {
            if (day > 0 && day <= edits.size()) {
                project.edit("work.c", edits.get(day - 1));
                project.instrument();
            }
            Path run = project.run("profiles/2026-03-0" + (day + 1), 100_003 + 20_011 * (day % 3), 2, 8);
            if (day == 2) {
                try (Stream<Path> files = Files.list(run)) {
                    Files.delete(files.filter(file -> file.toString().endsWith("main.gcda"))
                            .findAny()
                            .orElseThrow());
                }
            }
            Path report = folder.resolve("report.json");
            InProcess.run(
                    "merge",
                    folder.resolve("profiles"),
                    "--blend-days",
                    3,
                    "--hold",
                    out,
                    "-o",
                    out,
                    "--report",
                    report);
            if (day > edits.size()) {
                assertThat(new ObjectMapper().readTree(report.toFile()).get("updates"))
                        .as("after the last edit")
                        .isEmpty();
            } else {
                project.build(out);
            }
        }
        assertThat(overlap(out, folder.resolve("profiles/2026-03-07"))).isGreaterThan(0.97);
    }

    @Test
    void aBlendGivesUnequalDaysEqualShares() throws Exception {
        GccProject project = instrumented("gcc", 10);
        Path small = project.run("profiles/2026-03-01", 30_011, 1, 8);
        Path large = project.run("profiles/2026-03-02", 110_017, 6, 8);
        Path out = folder.resolve("gcda");
        InProcess.run("merge", folder.resolve("profiles"), "--blend-days", 2, "-o", out);
        // Half way between two profiles, the gap to each is half of theirs.
        double gap = 1 - overlap(small, large);
        assertThat(1 - overlap(out, small)).isCloseTo(gap / 2, within(gap / 20));
    }

    @Test
    void everyMixOfABisectCompiles() throws Exception {
        GccProject project = instrumented("gcc", 5);
        Path good = project.run("good", 270_001, 2, 8);
        Path bad = project.run("bad", 100_003, 6, 23);
        // With BAD's record of f3, GCC gives a division by 23 a path of its own. A build that fails stops the bisect.
        String test = String.join(" ", project.buildCommand("$0"))
                + " -fdump-tree-optimized=stdout > dump || exit 200; ! grep -q '/ 23;' dump";
        Pgo.Result result = new Pgo(folder)
                .run("bisect", good, bad, "--format", "json", "--repaired", "fixed-1.0/", "--", "sh", "-c", test, "{}")
                .succeeded();
        assertThat(result.json().get("culprits")).hasSize(1);
        Tools.run(folder, "sh", "-c", test, "fixed-1.0");
    }

    @ParameterizedTest
    @MethodSource(COMPILERS)
    void aProfileIsCarriedOntoMovedAndEditedCode(String compiler) throws Exception {
        GccProject project = instrumented(compiler, 10);
        Path run = project.run("run", 100_003, 2, 8);
        Path kept = folder.resolve("app.prof");
        Path out = folder.resolve("gcda");
        InProcess.run("merge", run, "--code", folder, "-o", kept);
        List<String> before = project.build(run);

        project.edit("work.c", source -> "\n" + source);
        project.instrument();
        Path report = folder.resolve("report.json");
        InProcess.run("merge", run, "--onto", folder, "-o", out, "--report", report);
        assertThat(new ObjectMapper().readTree(report.toFile()).at("/stale/methods"))
                .as("the 10 functions of work.c, and work")
                .hasSize(11)
                .allMatch(method -> method.get("status").asText().equals("matched"));
        assertThat(project.build(out).equals(before))
                .as("a blank line keeps the objects")
                .isTrue();

        project.edit("work.c", source -> source.replace("f1(unsigned n) {", "f1(unsigned n) {\n  if (!n) sink = 1;"));
        project.edit("work.c", source -> source.replace("f2(unsigned n) {", "f2(unsigned n) {\n  to[n % size] = 1;"));
        project.edit("main.c", source -> source.replace("sink += n;", "if (size) sink += n;"));
        project.instrument();
        Path fresh = project.run("fresh", 100_003, 2, 8);
        InProcess.run("merge", kept, "--onto", folder, "-o", out);
        project.build(out);
        for (String edited : List.of("f1", "f2", "interpret")) {
            assertThat(entries(out, edited)).isPositive().isEqualTo(entries(fresh, edited));
        }
    }

    private long entries(Path profile, String function) throws IOException {
        return InProcess.json("show", profile, "--code", folder, "--method", function, "--format", "json")
                .at("/methods/0/entries")
                .asLong();
    }

    @Test
    void ontoMendsRecordsWhoseCountersMovedUnderOneChecksum() throws IOException {
        GccProject.require("gcc");
        Files.writeString(folder.resolve("app.c"), """
                #include <stdlib.h>
                volatile unsigned sink;
                __attribute__((noinline)) static void pick(int n) {
                  if (n % 10 == 0) { sink = 1; if (n % 3) goto second; } else { sink = 2; if (n % 7 < 3) goto second; }
                  sink = 3;
                  if (n & 1) goto end;
                second:
                  sink = 4;
                  while (n % 5) { if (n & 2) sink++; n++; }
                end:
                  sink = 9;
                }
                int main(void) { for (int n = atoi(getenv("ROUNDS")); n > 0; n--) pick(n); }
                """);
        String night = String.join("", Guide.commands("gcc").subList(0, 3));
        onDay(1, night);
        // GCC counts the arcs that it guesses to be rare, and it guesses that an equality is.
        onDay(2, "sed -i 's/n % 10 == 0/n % 10 > 0/' app.c\n" + night);
        new Pgo(folder)
                .shell("gcc -O2 -fprofile-use=profiles/2026-03-01 -c app.c -o build/app.o")
                .exited(1);
    }

    @Test
    void theGuideKeepsTheBuildSteadyAndCarriesAnOlderProfile() throws IOException {
        GccProject.require("gcc");
        Files.writeString(folder.resolve("app.c"), """
                #include <stdlib.h>
                volatile int sink;
                __attribute__((noinline)) static void pick(int n) { if (n % 10) sink += n; else sink = 0; }
                int main(void) { for (int n = atoi(getenv("ROUNDS")); n > 0; n--) pick(n); }
                """);
        List<String> blocks = Guide.commands("gcc");
        String quiet = "";
        for (int day = 1; day <= 3; day++) {
            quiet = onDay(day, String.join("", blocks.subList(0, 3)) + "cat gcda/* app > day" + day);
        }
        assertThat(folder.resolve("day3")).hasSameBinaryContentAs(folder.resolve("day1"));
        assertThat(quiet).contains("Nothing to update");

        onDay(3, blocks.get(3) + "sed -i 's/else sink = 0;/else if (sink) sink = 0;/; 1i\\\\' app.c\n" + blocks.get(4));
        JsonNode pick = new Pgo(folder)
                .run("show", "gcda", "--code", "build", "--method", "pick", "--format", "json")
                .json()
                .at("/methods/0");
        assertThat(pick.get("entries").asLong()).isEqualTo(103_000);
        assertThat(pick.get("blocks").findValuesAsText("count")).contains("92700", "10300");
    }

    private String onDay(int day, String script) {
        return new Pgo(folder)
                .shell("date() { echo 2026-03-0%d; }; gcc() { command gcc -Werror \"$@\"; }; export ROUNDS=%d%n%s"
                        .formatted(day, 100_000 + 1_000 * day, script))
                .succeeded()
                .out();
    }

    private static long total(Path profile) throws Exception {
        return InProcess.json("show", profile, "--format", "json").get("total").asLong();
    }

    private static double overlap(Path a, Path b) throws Exception {
        return InProcess.json("diff", a, b, "--format", "json").get("overlap").asDouble();
    }
}
