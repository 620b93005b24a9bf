package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.RECEIVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.ControlFlow;
import dev.pgo.collector.programs.ManyTypes;
import dev.pgo.collector.programs.Threads;
import dev.pgo.format.model.MethodProfile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Counts that are known by arithmetic. */
class ExactCountsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void controlFlowHasTheCountsInItsComments(Jdk jdk) throws Exception {
        Run run = new Host(folder, jdk).collect("", ControlFlow.class);

        Map<Integer, Long> byLine = new HashMap<>();
        for (MethodProfile method : run.profile().methods()) {
            for (int i = 0; i < method.shape().blocks().size(); i++) {
                byLine.putIfAbsent(
                        method.shape().blocks().get(i).line(), method.counts().block(i));
            }
        }
        Map<Integer, Long> expected = new HashMap<>();
        List<String> source = Files.readAllLines(Path.of("src/test/java/dev/pgo/collector/programs/ControlFlow.java"));
        for (int i = 0; i < source.size(); i++) {
            Matcher comment = Pattern.compile("// runs (\\d+)").matcher(source.get(i));
            if (comment.find()) {
                expected.put(i + 1, Long.parseLong(comment.group(1)));
            }
        }
        assertThat(expected).hasSizeGreaterThan(25);
        assertThat(byLine).containsAllEntriesOf(expected);

        String outer = ControlFlow.class.getName();
        assertThat(run.values("ControlFlow.receivers", RECEIVER))
                .isEqualTo(Map.of(outer + "$Triangle", 30L, outer + "$Square", 60L));
        assertThat(run.values("ControlFlow.receive", RECEIVER))
                .isEqualTo(Map.of("java.lang.String", 16L * (50_000 - 3), "java.lang.Object", 16L * 50_000));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aSiteOfManyTypesIsExactInOptimisedCode(Jdk jdk) throws Exception {
        Host host = new Host(folder, jdk).optimising("*ManyTypes");

        Run run = host.collect("", ManyTypes.class);

        assertThat(host.optimised(ManyTypes.class.getName() + "::receive")).isGreaterThan(1);
        assertThat(run.values("ManyTypes.receive", RECEIVER).values())
                .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(1, 70)
                        .mapToObj(n -> 500 * n * (n <= 4 ? 5 : 4))
                        .toList());
    }

    @Test
    void tenRunsOnEightThreadsAreIdentical() throws Exception {
        Run first = new Host(folder).collect("", Threads.class, "together", 8);
        assertWork(first, 8 * 4000);
        for (int i = 1; i < 10; i++) {
            Run next = new Host(folder).collect("", Threads.class, "together", 8);
            assertThat(next.profile().methods()).isEqualTo(first.profile().methods());
        }
    }

    @Test
    void threadsThatShareATableOfManyMethods() throws Exception {
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            methods.append("static void m" + i + "() {}");
            calls.append(("m" + i + "();").repeat(1 + i % 3));
        }
        Javac.compile(Jdk.CURRENT, folder, "Tables.java", """
                public class Tables {
                    %s
                    static void all() { %s }
                    public static void main(String[] args) {
                        all();
                        for (int started = 0; started < 3; ) {
                            Thread thread = new Thread(() -> { for (int i = 0; i < 2000; i++) all(); });
                            if (thread.getId() %% 16384 == 0) { thread.start(); started++; }
                        }
                    }
                }
                """.formatted(methods, calls));

        Run run = new Host(folder).collect("", "Tables");

        for (int i = 0; i < 200; i++) {
            assertThat(run.entries("Tables.m" + i)).isEqualTo((1 + 3 * 2000L) * (1 + i % 3));
        }
    }

    @Test
    void twoHundredLiveThreads() throws Exception {
        assertWork(new Host(folder).collect("", Threads.class, "together", 200), 200 * 4000);
    }

    @Test
    void tenThousandShortLivedThreadsInASmallHeap() throws Exception {
        assertWork(new Host(folder).flags("-Xmx12m").collect("", Threads.class, "shortLived"), 10_000 * 4);
    }

    @Test
    void aMillionVirtualThreadsInASmallHeap() throws Exception {
        Host host =
                new Host(folder, Jdk.between(21, 25)).flags("-Xmx16m", "-Djdk.virtualThreadScheduler.parallelism=4");
        assertWork(host.collect("", Threads.class, "virtual"), 1_000_000 * 4);
    }

    private static void assertWork(Run run, long calls) {
        assertThat(run.blocks("Threads.work")).containsExactly(calls, calls / 4, calls);
        assertThat(run.values("Threads.work", RECEIVER))
                .isEqualTo(Map.of("java.lang.String", calls / 2, "java.lang.StringBuilder", calls / 2));
        assertThat(run.profile().header().notes()).isEmpty();
    }
}
