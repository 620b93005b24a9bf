package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.cli.programs.Echo;
import dev.pgo.cli.programs.Recursion;
import dev.pgo.cli.programs.SmallArray;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code pgo collect} around real commands. */
@Timeout(300)
class CollectIT {
    private static final String ECHO = "java " + Echo.class.getName();

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void putProgramsOnTheClassPath() {
        pgo = new Pgo(folder).with("CLASSPATH", System.getProperty("java.class.path"));
    }

    @Test
    void streamsStatusAndToolOptionsPassThrough() {
        Pgo.Result result = pgo.with("JAVA_TOOL_OPTIONS", "-Dkept=yes")
                .shell("echo hello | pgo collect " + ECHO + " 3 exit 7")
                .exited(7);

        assertThat(result.out()).isEqualTo("hello\n");
        assertThat(result.err()).contains("to standard error yes");
    }

    @Test
    void theHeaderHasTheCommandLabelsAndTimeWhateverThePaths() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("it's a, temp"));
        pgo.with("_JAVA_OPTIONS", "\"-Djava.io.tmpdir=" + temporary + "\"")
                .shell("pgo collect -o 'a b,c=d/e.prof' --label k=v=w,x --time 2026-03-01 -- " + ECHO + " 3 exit 0")
                .succeeded();

        Header header = read("a b,c=d/e.prof").header();
        assertThat(String.join(" ", header.command())).matches(ECHO + " arguments:[0-9a-f]{4}");
        assertThat(header.labels()).isEqualTo(Map.of("k", "v=w,x"));
        assertThat(header.start()).isEqualTo("2026-03-01T00:00:00Z");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void allTheJvmsOfAScriptMakeOneRunAndALostOneIsNamed() {
        String script = "%1$s 1 exit 0 & %1$s 20 exit 0; jar --version; %1$s 300 halt; %1$s 4000 exit 0; wait";

        Pgo.Result result = pgo.run("collect", "-o", "a.prof", "--", "sh", "-c", script.formatted(ECHO))
                .succeeded();

        assertThat(entries(read("a.prof"), "Echo.work")).isEqualTo(4021);
        assertThat(read("a.prof").header().runs()).isEqualTo(1);
        assertThat(result.err()).contains("The work of 1 JVM is missing");
        assertThat(Conditions.of(read("a.prof").header()).endings())
                .containsExactly(new Ending(Ending.Kind.JVM_LOST, 0));
    }

    @Test
    void aSumShowsEachWayInWhichItsRunsEnded() {
        pgo.shell("pgo collect -o runs/ " + ECHO + " crash").exited(1);
        pgo.shell("pgo collect -o runs/ sh -c '" + ECHO + " crash | cat'").succeeded();
        pgo.run("merge", "runs", "-o", "sum.prof").succeeded();

        assertThat(Conditions.of(read("sum.prof").header()).endings())
                .containsExactly(new Ending(Ending.Kind.EXITED, 1), new Ending(Ending.Kind.JVM_FAILED, 1));
    }

    @Test
    void repeatedRunsSortInRunOrderAndReplaceNothing() throws IOException {
        String next = "echo >> runs.txt; " + ECHO + " $(wc -l < runs.txt) exit 0";

        pgo.run("collect", "--repeat", 3, "-o", "profiles", "--", "sh", "-c", next)
                .succeeded();
        pgo.run("collect", "--", "sh", "-c", next).succeeded();

        try (Stream<Path> files = Files.list(folder.resolve("profiles"))) {
            assertThat(files.sorted().map(file -> entries(read(file.toString()), "Echo.work")))
                    .containsExactly(1L, 2L, 3L, 4L);
        }
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalReachesAJvmBehindAScriptAndTheProfileIsWritten(String signal, int status) throws Exception {
        ProcessBuilder builder = pgo.builder("collect", "-o", "a.prof", "--", "sh", "-c", ECHO + " 5 serve; true");
        // Away from any terminal, and with Ctrl-C at its default even if the build ignores it.
        builder.command().addAll(0, List.of("perl", "-MPOSIX", "-e", "setsid(); $SIG{INT} = 'DEFAULT'; exec @ARGV"));
        Process collect = builder.start();
        assertThat(collect.inputReader().readLine()).isEqualTo("ready");

        pgo.shell("kill -s " + signal + " " + collect.pid()).succeeded();

        assertThat(collect.waitFor()).isEqualTo(status);
        assertThat(entries(read("a.prof"), "Echo.work")).isEqualTo(5);
    }

    @Test
    void aRunningServiceHasAProfileWithDumpEvery() throws Exception {
        Process collect = pgo.builder(
                        "collect", "-o", "a.prof", "--dump-every", "100ms", "java", Echo.class.getName(), 5, "serve")
                .start();
        try {
            while (!Files.exists(folder.resolve("a.prof")) || entries(read("a.prof"), "Echo.work") != 5) {
                assertThat(collect.isAlive()).isTrue();
                Thread.sleep(50);
            }
        } finally {
            collect.descendants().forEach(ProcessHandle::destroyForcibly);
        }

        assertThat(collect.waitFor()).isEqualTo(137);
        assertThat(entries(read("a.prof"), "Echo.work")).isEqualTo(5);
    }

    @Test
    void recursionGoesAsDeepAsWithoutTheAgentUnlessTheUserChoseASize() {
        String recurse = "java " + Recursion.class.getName();
        int[] alone = depths(pgo, recurse);

        int[] collected = depths(pgo, "pgo collect --jdk --memory " + recurse);
        int[] chosen = depths(pgo, "pgo collect " + recurse.replace("java ", "java -Xss256k "));
        int[] inherited = depths(pgo.with("JAVA_TOOL_OPTIONS", "-Xss256k"), "pgo collect " + recurse);

        assertThat(collected[0]).as("on the main thread").isGreaterThanOrEqualTo(alone[0]);
        assertThat(collected[1]).as("on another").isGreaterThanOrEqualTo(alone[1]);
        assertThat(List.of(chosen[0], chosen[1], inherited[1])).allMatch(depth -> depth < 256 * 1024 / 16);
    }

    @Test
    void withoutAProfileTheOldOutputStays() throws IOException {
        Path old = Files.writeString(folder.resolve("a.prof"), "old");

        pgo.run("collect", "-o", old, "--", "true").refused("started no JVM");
        pgo.run("collect", "-o", old, "--", "no-such-program").refused("cannot run 'no-such-program'");
        pgo.run("collect", "-o", old, "--", "java", Echo.class.getName(), 1, "halt")
                .refused("killed, halted");
        pgo.run("collect", "-o", old, "--", "sh", "-c", "exit 5").exited(5);

        assertThat(old).hasContent("old");
    }

    @Test
    void badUsageIsFoundBeforeTheCommandRuns() throws IOException {
        Files.writeString(folder.resolve("file"), "");

        pgo.run("collect", "-o", "file/a.prof", "--", "touch", "ran").refused("file/a.prof", "cannot write");
        pgo.run("collect", "--warmup", "10", "--", "touch", "ran").refused("--warmup", "a unit");
        pgo.run("collect", "--repeat", 0, "--", "touch", "ran").refused("--repeat");
        pgo.run("collect", "--repeat", 2, "-o", "a.prof", "--", "touch", "ran").refused("Name a folder");
        for (String output : List.of("a.pprof", "default.pgo", "a.PROFDATA")) {
            pgo.run("collect", "-o", output, "--", "touch", "ran").refused(output, "only .prof");
        }
        pgo.run("collect", "--inclde", "a.*", "--", "touch", "ran").refused("--inclde");

        assertThat(folder.resolve("ran")).doesNotExist();
    }

    /** In single-shot mode the numbers of operations are known. */
    @Test
    void jmhsMeasuredIterationsAreAPhase() {
        Pgo.Result result = pgo.shell(
                        "pgo collect -o jmh.prof --memory --phase 'measured=BenchmarkHandler.runIteration#4'"
                                + " --phase absent=No.such -- java -Djmh.ignoreLock=true org.openjdk.jmh.Main "
                                + SmallArray.class.getSimpleName() + " -f 1 -bm ss -wi 3 -wbs 100 -i 2 -bs 1000")
                .succeeded();

        Profile profile = read("jmh.prof");
        assertThat(entries(profile.phase("startup").orElseThrow(), "SmallArray.operation"))
                .isEqualTo(3 * 100);
        assertThat(entries(profile.phase("measured").orElseThrow(), "SmallArray.operation"))
                .isEqualTo(2 * 1000);
        assertThat(result.err()).contains("the phase absent never began").doesNotContain("measured never began");
        assertThat(pgo.run("show", "jmh.prof#measured", "--per", "SmallArray.operation")
                        .succeeded()
                        .out())
                .contains("int[]", "32 B");
    }

    private static int[] depths(Pgo shell, String command) {
        return shell.shell(command)
                .succeeded()
                .out()
                .lines()
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private Profile read(String file) {
        return new ProfileReader().read(folder.resolve(file));
    }

    private static long entries(Profile profile, String method) {
        return profile.methods().stream()
                .filter(record -> MethodName.of(record.name()).matches(method))
                .mapToLong(record -> record.counts().entries())
                .sum();
    }
}
