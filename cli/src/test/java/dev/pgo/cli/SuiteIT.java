package dev.pgo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.MeasuredTest;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import dev.pgo.format.model.Profile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Collects a suite with every kind of test, before and after an edit. The base runs in order, with the Vintage engine.
 * The head runs in parallel, with plain JUnit 4.
 */
class SuiteIT {
    private static final String SPIN = "acme.Library.spin(I)I";
    private static final String TEST = "acme.JupiterTest.";
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    static Path folder;

    private static Pgo pgo;

    @BeforeAll
    static void collect() throws IOException {
        pgo = new Pgo(folder);
        collect("base", "vintage", source -> source);
        collect(
                "head",
                "plain",
                source -> source.replace("return spin(items);", "return spin(items) + spin(items);")
                        .replace("new int[length]", "new int[2 * length]")
                        .replace("price(3001)", "price(3002)")
                        .replace("@Test void small", "@Test void added() { new Thread(() -> {}); } @Test void small"));
    }

    private static void collect(String side, String mode, UnaryOperator<String> edit) throws IOException {
        Path classes = Files.createDirectories(folder.resolve(side + "/classes"));
        List<String> javac = new ArrayList<>(List.of("-proc:full", "-cp", CLASS_PATH, "-d", classes.toString()));
        if (Runtime.version().feature() < 21) {
            javac.remove(0);
        }
        for (String name : List.of("Library", "JupiterTest", "OldTest", "Bench", "RunAll")) {
            try (var in = SuiteIT.class.getResourceAsStream("/suite/" + name + ".java.txt")) {
                String source = edit.apply(new String(in.readAllBytes(), UTF_8));
                javac.add(Files.writeString(classes.resolveSibling(name + ".java"), source)
                        .toString());
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();
        Pgo.Result run = pgo.with("CLASSPATH", classes + File.pathSeparator + CLASS_PATH)
                .shell("pgo collect --tests --memory -o " + side + ".prof -- java -XX:TieredStopAtLevel=1"
                        + " -Xverify:all -Djmh.ignoreLock=true acme.RunAll " + mode)
                .exited(1);
        assertThat(run.err()).contains("tests, of which 1 failed.").doesNotContain("pgo: warning");
    }

    private static Profile read(String side) {
        return new ProfileReader().read(folder.resolve(side + ".prof"));
    }

    private static Map<String, MeasuredTest> tests(String side) {
        Map<String, MeasuredTest> tests = new HashMap<>();
        MeasuredTest.mostWorkFirst(side, read(side).header()).forEach(test -> tests.put(test.name(), test));
        return tests;
    }

    /** Returns each test's work in {@code spin}. */
    private static Map<String, Double> spun(String side) {
        Map<String, Double> spun = new HashMap<>();
        tests(side)
                .forEach((name, test) -> spun.put(
                        name,
                        test.mostWorkFirst().stream()
                                .filter(method -> method.getKey().equals(SPIN))
                                .mapToDouble(Map.Entry::getValue)
                                .sum()));
        return spun;
    }

    private static double spin(int turns) {
        return 9.0 * turns + 9;
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "head"})
    void everyKindOfTestIsChargedExactly(String side) {
        assertThat(spun(side))
                .containsEntry(TEST + "huge", spin(10_000_000))
                .containsEntry(TEST + "made[1]", spin(30))
                .containsEntry(TEST + "made[2]", spin(40))
                .containsEntry("acme.JupiterTest$WithSetUp.counts", spin(1) + spin(2) + spin(3))
                .containsEntry(TEST + "runsOtherTests", spin(110))
                .containsEntry("acme.OldTest.plain", spin(120))
                .containsEntry("acme.OldTest.timed", spin(130))
                .doesNotContainKeys(TEST + "disabled", "acme.JupiterTest$Inner.inner");
        Map<String, MeasuredTest> tests = tests(side);
        assertThat(tests.get(TEST + "fails").outcome()).isEqualTo(Outcome.FAILED);
        assertThat(tests.get(TEST + "aborts").outcome()).isEqualTo(Outcome.ABORTED);
        assertThat(tests.get("acme.OldTest.aborts").outcome()).isEqualTo(Outcome.ABORTED);
        assertThat(tests.get("acme.OldTest.plain").runs()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "head"})
    void workOnOtherThreadsIsChargedWhereThatIsCertain(String side) {
        assertThat(spun(side))
                .containsEntry(TEST + "startsAThread", spin(60))
                .containsEntry(TEST + "startsManyVirtualThreads", 100 * spin(5))
                .containsEntry(TEST + "poolOne", spin(70))
                .containsEntry(TEST + "poolTwo", spin(80))
                .containsEntry(TEST + "schedules", spin(85))
                .containsEntry(TEST + "future", spin(90))
                .containsEntry(TEST + "parallelStream", 1000 * spin(3))
                .containsEntry(TEST + "usesAService", 0.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "head"})
    void initialisersAndFrameworksAreNoTestsWork(String side) {
        Map<String, MeasuredTest> tests = tests(side);

        assertThat(spun(side))
                .containsEntry(TEST + "tableOne", 0.0)
                .containsEntry(TEST + "tableTwo", 0.0)
                .containsEntry(TEST + "afterABrokenInitialiser", spin(50));
        assertThat(tests.get(TEST + "tableOne").mean(Amount.WORK))
                .isCloseTo(tests.get(TEST + "tableTwo").mean(Amount.WORK), within(1000.0));
        // The first date format costs the JDK 6,000 instructions more, and the first collator two million.
        assertThat(tests.get(TEST + "localeOne").mean(Amount.WORK))
                .isCloseTo(tests.get(TEST + "localeTwo").mean(Amount.WORK), within(4000.0));
        // The constructor has three instructions, and the test four.
        assertThat(tests.get(TEST + "assertsOnLongLists").mean(Amount.WORK)).isEqualTo(3 + 4);
        assertThat(read(side).methods())
                .allMatch(method -> method.name().startsWith("acme.") || !isFramework(method.name()));
    }

    private static boolean isFramework(String method) {
        return method.startsWith("org.junit.") || method.startsWith("org.openjdk.");
    }

    @Test
    void aBenchmarkIsChargedPerOperationWithoutWarmUpOrFixtures() {
        assertThat(spun("base"))
                .containsEntry("acme.Bench.price[items=100]", spin(100))
                .containsEntry("acme.Bench.price[items=200]", spin(200))
                .containsEntry("acme.Bench.steady[items=100]", spin(100) / 3);
        assertThat(tests("base").get("acme.Bench.price[items=100]").runs()).isEqualTo(2);
    }

    @Test
    void theWholeProfileHoldsWhatTheTestsRan() {
        assertThat(read("base").methods())
                .filteredOn(method -> method.name().startsWith(TEST + "lambda$startsManyVirtualThreads"))
                .singleElement()
                .satisfies(method -> assertThat(method.counts().entries()).isEqualTo(100));
    }

    @Test
    void oneSlowerMethodIsOneFindingAlthoughATestFailed() {
        JsonNode diff = pgo.run("diff", "base.prof", "head.prof", "--max-work-growth", 5, "--format", "json")
                .exited(1)
                .json();

        Map<String, String> statuses = new HashMap<>();
        diff.get("tests")
                .forEach(test -> statuses.put(
                        test.get("name").asText(), test.get("status").asText()));
        assertThat(statuses)
                .containsEntry(TEST + "huge", "passed")
                .containsEntry(TEST + "small", "small")
                .containsEntry(TEST + "edited", "edited")
                .containsEntry(TEST + "fails", "failed");
        assertThat(diff.get("addedTests").toString()).isEqualTo("[\"" + TEST + "added\"]");
        assertThat(diff.get("testCauses")).hasSize(1);
        assertThat(diff.at("/testCauses/0/method").asText()).isEqualTo("acme.Library.price(I)I");
        assertThat(diff.at("/testCauses/0/tests"))
                .extracting(JsonNode::asText)
                .contains(TEST + "prices(int)[1]", TEST + "prices(int)[2]")
                .noneMatch(name -> name.contains("steady"));
        assertThat(diff.at("/testAllocation/causes/0/method").asText()).isEqualTo("acme.Library.buffer(I)[I");
        // A tiny test that waits for a thread can have a larger ratio by chance, so this one need not be the first.
        assertThat(diff.at("/testAllocation/tests"))
                .extracting(test -> test.get("b").asLong() - test.get("a").asLong())
                .containsOnlyOnce(10_000L * Integer.BYTES);
    }

    @Test
    void theCommentLeadsWithTheCause() {
        String comment = pgo.run("diff", "base.prof", "head.prof", "--max-work-growth", 5, "--format", "markdown")
                .exited(1)
                .out();

        assertThat(comment.lines().findFirst().orElseThrow()).contains("Library.price(..), line 18, made", "2.0×");
        assertThat(comment).contains("1 failed, 1 edited");
    }

    @Test
    void aMergeKeepsEveryRun() {
        pgo.run("merge", "base.prof", "head.prof", "-o", "both.prof").succeeded();

        assertThat(tests("both").get(TEST + "huge").runs()).isEqualTo(2);
        assertThat(spun("both")).containsEntry(TEST + "huge", spin(10_000_000));
    }

    @Test
    void showGivesATestsExactWork() {
        // The constructor has three instructions, and the test four.
        assertThat(pgo.run("show", "base.prof", "--method", "JupiterTest.huge")
                        .succeeded()
                        .out())
                .contains(String.format("%,d", (long) spin(10_000_000) + 3 + 4));
    }

    @Test
    void aCommandThatRunsNoTestIsRefused() {
        pgo.shell("pgo collect --tests -o none.prof -- java -version").refused("ran no JUnit test or JMH benchmark");
        pgo.run("collect", "--tests", "--warmup", "1s", "--", "true").refused("Leave out warmup");
        pgo.run("collect", "--tests", "--pid", 1).refused("--tests needs a COMMAND");
        assertThat(folder.resolve("none.prof")).doesNotExist();
    }
}
