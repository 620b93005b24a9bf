package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.ALLOCATION;
import static dev.pgo.format.model.SiteKind.NATIVE;
import static dev.pgo.format.model.SiteKind.RECEIVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pgo.collector.programs.Resident;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.support.ProfileException;
import dev.pgo.testing.Slow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jacoco.agent.rt.RT;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows of a running JVM. */
@Timeout(600)
class WindowIT {
    private static final String RESIDENT = Resident.class.getName();

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void eachWindowHoldsItsOwnCallsAndThenTheCountersAreFreed(Jdk jdk) throws Exception {
        try (Live live = new Live(new Host(folder, jdk), null)) {
            live.ask("squares", 200_000);
            Run first = live.window("", () -> live.ask("squares", 300_000));
            live.ask("squares", 200_000);
            Run second = live.window("memory", () -> {
                live.ask("triangles", 7);
                live.ask("allocate", 0);
            });

            assertThat(first.values("Resident.ask", RECEIVER)).isEqualTo(Map.of(RESIDENT + "$Square", 300_000L));
            assertThat(second.values("Resident.ask", RECEIVER)).isEqualTo(Map.of(RESIDENT + "$Triangle", 7L));
            assertThat(second.entries("Resident$Square.sides")).isZero();
            assertThat(second.values("Resident.allocate", ALLOCATION)).isEqualTo(Map.of("long[]", 1L));
            assertThat(second.bytes("Resident.allocate", NATIVE)).isEqualTo(Map.of("managed", 100L));
            assertThat(skipped(first)).containsExactly(RESIDENT + ".main([Ljava/lang/String;)V");
            assertThat(first.all("Resident.main")).isEmpty();
            assertThat(live.ask("slots", 0)).as("the stand-in for freed slots").isEqualTo(1);
            assertThat(live.errors().lines()).allMatch(line -> jdk.version() >= 21 && line.startsWith("WARNING: "));
        }
    }

    @Test
    void aFrameThatOutlivesItsWindowHarmsNeitherTheHostNorTheNext() throws Exception {
        try (Live live = new Live(new Host(folder), null)) {
            Run first = live.window("memory", () -> {
                live.ask("loop", 0);
                live.ask("turn", 0);
            });
            live.ask("turn", 0);
            Run second = live.window("", () -> {
                live.ask("turn", 0);
                live.ask("squares", 2);
            });

            assertThat(first.entries("Resident.loop()V")).isEqualTo(1);
            assertThat(skipped(second)).contains(RESIDENT + ".loop()V").doesNotContain(RESIDENT + ".loop(I)V");
            assertThat(second.entries("Resident$Triangle.sides")).isEqualTo(1);
            assertThat(second.values("Resident.ask", RECEIVER)).isEqualTo(Map.of(RESIDENT + "$Square", 2L));
            assertThat(live.errors()).doesNotContain("Exception");
        }
    }

    @Test
    void aLoopOnAVirtualThreadIsNamedToo() throws Exception {
        try (Live live = new Live(new Host(folder, Jdk.between(21, 25)), null)) {
            live.ask("virtualLoop", 0);

            assertThat(skipped(live.window("", () -> live.ask("turn", 0)))).contains(RESIDENT + ".loop()V");
        }
    }

    @Test
    void aClassThatCannotBeLinkedIsSkippedAlone() throws Exception {
        Javac.compile(Jdk.CURRENT, folder, "Unlinkable.java", """
                public class Unlinkable {
                    static class Gone extends Exception {}
                    static void fail() throws Gone { throw new Gone(); }
                }
                """);
        Files.delete(folder.resolve("Unlinkable$Gone.class"));
        try (Live live = new Live(new Host(folder), null)) {
            live.ask("load", 0);

            Run run = live.window("", () -> live.ask("squares", 3));

            assertThat(skipped(run)).contains("Unlinkable");
            assertThat(run.all("Unlinkable.*")).isEmpty();
            assertThat(run.entries("Resident.ask")).isEqualTo(3);
            assertThat(run.profile().header().notes()).isEmpty();
        }
    }

    /** Java 17 loses some metaspace whenever any agent retransforms a method that has run. */
    @Test
    @Slow
    void heapAndMetaspaceLevelOff() throws Exception {
        try (Live live = new Live(
                new Host(folder, Jdk.between(21, 25)).flags("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), null)) {
            long[] heap = new long[2];
            long[] metaspace = new long[2];
            for (int half = 0; half < 2; half++) {
                for (int window = 0; window < 25; window++) {
                    Run run = live.window("", () -> live.ask("compress", 1000));
                    assertThat(run.entries("XZOutputStream.close")).isEqualTo(1);
                    // The JVM frees the old versions of classes only after a full collection.
                    if (window % 5 == 4) {
                        live.ask("heap", 0);
                    }
                }
                live.ask("metaspace", 0);
                heap[half] = live.ask("heap", 0);
                metaspace[half] = live.ask("metaspace", 0);
            }

            // Keeping one window's counters, or one version of these classes, 25 times over would take megabytes.
            assertThat(heap[1] - heap[0]).isLessThan(200_000);
            assertThat(metaspace[1] - metaspace[0]).isLessThan(300_000);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void jacocoKeepsItsCoverage(Jdk jdk) throws Exception {
        try (Live live = new Live(new Host(folder, jdk).flags("-javaagent:" + Host.jarOf(RT.class)), null)) {
            Run run = live.window("include=dev.pgo.*", () -> live.ask("squares", 5));
            live.ask("triangles", 1);
            assertThat(live.exit()).isZero();

            assertThat(run.entries("Resident.ask")).isEqualTo(5);
            ExecFileLoader coverage = new ExecFileLoader();
            coverage.load(folder.resolve("jacoco.exec").toFile());
            assertThat(coverage.getExecutionDataStore().getContents())
                    .filteredOn(data -> data.getName().matches(".*Resident.(Square|Triangle)"))
                    .hasSize(2)
                    .allSatisfy(data -> assertThat(data.getProbes()).containsOnly(true));
        }
    }

    @Test
    void aJvmThatStartedWithTheAgentKeepsItsWholeRun() throws Exception {
        Host host = new Host(folder);
        try (Live live = new Live(host, "phase=late=Resident.ask#12,label=service=shop")) {
            live.ask("squares", 10);
            Run window = live.window("exclude=*Square", () -> live.ask("triangles", 5));
            assertThatThrownBy(() -> live.window("memory", () -> {})).hasMessageContaining("started without");
            live.ask("squares", 1);
            assertThat(live.exit()).isZero();

            assertThat(window.values("Resident.ask", RECEIVER)).isEqualTo(Map.of(RESIDENT + "$Triangle", 5L));
            assertThat(window.all("Resident$Square.*")).isEmpty();
            assertThat(window.profile().skipped()).isEmpty();
            assertThat(window.profile().header().labels()).containsEntry("service", "shop");
            assertThat(new Run(0, "", "", host.profile()).entries("Resident.ask"))
                    .isEqualTo(16);
        }
    }

    @Test
    void theAgentKeepsTheTimeAndRefusesASecondWindowMeanwhile() throws Exception {
        try (Live live = new Live(new Host(folder), null)) {
            try (AttachedWindow window = live.started("", Duration.ofMillis(200))) {
                assertThatThrownBy(() -> live.started("", null)).hasMessageContaining("another pgo");

                var header = Live.result(window).profile().header();
                assertThat(Duration.between(header.start(), header.end()))
                        .isGreaterThanOrEqualTo(Duration.ofMillis(199));
                assertThat(Conditions.of(header).lengths()).containsExactly(Duration.ofMillis(200));
            }
            try (AttachedWindow window = live.started("", null)) {
                live.ask("squares", 4);
                assertThat(live.exit()).isZero();

                assertThat(Live.result(window).entries("Resident.ask")).isEqualTo(4);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+DisableAttachMechanism, -XX:+UsePerfData, attaching switched off",
        "-XX:+DisableAttachMechanism, -XX:-UsePerfData, attaching switched off",
        "-XX:-EnableDynamicAgentLoading, -XX:+UsePerfData, loading of agents switched off"
    })
    void aJvmThatForbidsItIsLeftAlone(String flag, String other, String message) throws Exception {
        try (Live live = new Live(new Host(folder).flags(flag, other), null)) {
            assertRefused(live.process.pid(), message);

            assertThat(live.ask("squares", 1))
                    .as("an answer, and no thread dump")
                    .isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aWindowThatMightFillTheMetaspaceIsRefusedBeforeTheAgentIsLoaded(Jdk jdk) throws Exception {
        Host host = new Host(folder, jdk).flags("-XX:MaxMetaspaceSize=12m", "-Xlog:class+load:file=loaded.txt");
        try (Live live = new Live(host, null)) {
            live.ask("squares", 1);
            List<String> loaded = Files.readAllLines(folder.resolve("loaded.txt"));

            assertThatThrownBy(() -> live.window("jdk", () -> {})).hasMessageContainingAll("metaspace", "--jdk");

            // The JVM itself loads a class or two when it starts to listen.
            assertThat(Files.readAllLines(folder.resolve("loaded.txt"))).hasSizeLessThan(loaded.size() + 5);
            assertThat(live.window("", () -> live.ask("squares", 3)).entries("Resident.ask"))
                    .isEqualTo(3);
        }
    }

    @Test
    void aMethodThatProbesMakeHugeIsNamedInAJvmWithNoOptions() throws Exception {
        Javac.compile(
                Jdk.CURRENT,
                folder,
                "Huge.java",
                "public class Huge { static int f(int x) { " + "if (x > 5) x++; ".repeat(900) + " return x; } }");
        try (Live live = new Live(new Host(folder), null)) {
            live.ask("loadHuge", 0);

            assertThat(live.window("", () -> {}).profile().header().notes())
                    .anyMatch(note -> note.contains("Huge.f") && note.contains("8,000 bytes"));
        }
    }

    @Test
    void aFailureInsideTheAgentComesWithItsStackTrace() throws Exception {
        try (Live live = new Live(new Host(folder), "")) {
            assertThatThrownBy(() -> live.window("memory", () -> {}))
                    .hasMessageNotContaining("\n")
                    .hasStackTraceContaining("at dev.pgo.collector.internal.agent.WindowThread.");
        }
    }

    @Test
    void anOldJvmIsRefused() throws Exception {
        Jdk old = Jdk.between(8, 16);
        Javac.compile(
                old,
                folder,
                "Old.java",
                "class Old { public static void main(String[] a) throws Exception { System.out.println(); System.in.read(); } }");
        Process process = new Host(folder, old).builder(null, "Old").start();
        try {
            process.inputReader().readLine();
            assertRefused(process.pid(), "needs Java 17");
        } finally {
            process.destroy();
        }
    }

    @Test
    void aProcessThatIsNoJvmGetsNoSignal() throws Exception {
        String script = "trap 'echo signalled' QUIT; echo ready; read line; echo unharmed";
        // A child of a JVM inherits a blocked SIGQUIT, so a signal would show as pending.
        Process shell = new ProcessBuilder("sh", "-c", script).start();
        try {
            assertThat(shell.inputReader().readLine()).isEqualTo("ready");

            assertRefused(shell.pid(), "is not a");

            Path status = Path.of("/proc/" + shell.pid() + "/status");
            assertThat(Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
                    .noneMatch(line -> line.matches("(Sig|Shd)Pnd:.*[1-9a-f].*"));
            shell.getOutputStream().close();
            assertThat(shell.inputReader().readLine()).isEqualTo("unharmed");
        } finally {
            shell.destroy();
        }
        assertRefused(Integer.MAX_VALUE, "does not exist");
        assertRefused(0, "does not exist");
    }

    @Test
    void anotherUsersProcessIsRefused() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root") && Files.exists(Path.of("/usr/bin/setpriv")));
        Process other = new ProcessBuilder("/usr/bin/setpriv", "--reuid=65534", "sh", "-c", "echo; read line").start();
        try {
            other.inputReader().readLine();
            assertRefused(other.pid(), "another user");
        } finally {
            other.destroy();
        }
    }

    @Test
    void aJvmWithAPrivateTmpHandsItsProfileOverEvenAsItExits() throws Exception {
        Javac.compile(Jdk.CURRENT, folder, "Private.java", """
                class Private {
                    static void last() {}
                    public static void main(String[] a) throws Exception { System.out.println("up"); System.in.read(); last(); }
                }
                """);
        String script =
                "exec unshare -m sh -c 'mount -t tmpfs none /tmp && exec \"$0\" -cp /proc/self/cwd Private' \"$0\"";
        Process process = new ProcessBuilder("sh", "-c", script, Jdk.CURRENT.tool("java"))
                .directory(folder.toFile())
                .start();
        try {
            assumeTrue("up".equals(process.inputReader().readLine()), "this user cannot give a process its own /tmp");
            if (Jdk.CURRENT.version() < 25) {
                assertRefused(process.pid(), "a /tmp of its own");
                return;
            }
            try (AttachedWindow window = Live.started(process.pid(), "", null)) {
                process.getOutputStream().close();

                assertThat(Live.result(window).entries("Private.last")).isEqualTo(1);
            }
        } finally {
            process.destroy();
        }
    }

    private static void assertRefused(long pid, String words) {
        assertThatThrownBy(() -> Live.open(pid, "", null).close())
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("process " + pid)
                .hasMessageContaining(words);
    }

    private static List<String> skipped(Run run) {
        return run.profile().skipped().stream().map(Skipped::name).toList();
    }
}
