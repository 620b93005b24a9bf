package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.RECEIVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Redefines;
import dev.pgo.collector.programs.Scenes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jacoco.agent.rt.RT;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mockito.Mockito;

/** The host sees nothing of the agent. */
class HarmlessIT {
    private static final String SCENES = Scenes.class.getName();

    @TempDir
    Path folder;

    static Stream<Arguments> scenes() {
        return Jdk.hosts()
                .flatMap(jdk -> Stream.of("reflection", "logging", "nulls", "overflow", "beforeInitialisation")
                        .map(scene -> Arguments.of(jdk, scene)));
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void bothStreamsAreAsWithoutTheAgent(Jdk jdk, String scene) throws Exception {
        Host host = new Host(folder, jdk);
        Run plain = host.plain(Scenes.class, scene);

        Run run = host.collect("memory,dump-every=1h", Scenes.class, scene);

        assertThat(run.out()).isEqualTo(plain.out());
        assertThat(run.err()).isEqualTo(plain.err());
        assertThat(run.entries("Scenes." + scene)).isEqualTo(1);
    }

    @Test
    void aMethodThatRunsBeforeItsClassIsInitialisedIsCounted() throws Exception {
        Run run = new Host(folder).collect("", Scenes.class, "beforeInitialisation");

        assertThat(run.entries("Scenes$Child.early")).isEqualTo(1);
    }

    @Test
    void instrumentingLoadsNoClassThatTheHostWouldNot() throws Exception {
        Javac.compile(Jdk.CURRENT, folder, "Lazy.java", """
                public class Lazy {
                    static class A {}
                    static class B {}
                    public static void main(String[] args) {
                        if (args.length > 0) System.out.println(args.length > 1 ? new A() : new B());
                    }
                }
                """);
        Files.delete(folder.resolve("Lazy$A.class"));

        Run run = new Host(folder).flags("-verbose:class").collect("", "Lazy");

        assertThat(run.out()).contains(" Lazy ").doesNotContain("Lazy$B", "java.util.logging");
        assertThat(run.entries("Lazy.main")).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void methodsWithMonitorsReachBothCompilers(Jdk jdk) throws Exception {
        Run run = new Host(folder, jdk)
                .flags("-Xbatch", "-XX:+PrintCompilation", "-Xlog:monitormismatch=info")
                .collect("", Scenes.class, "monitors");

        assertThat(run.out()).doesNotContain("Monitor mismatch");
        assertThat(run.out().lines().filter(line -> line.contains("Scenes::locked")))
                .anyMatch(line -> line.matches(".* 3 +dev.*"))
                .anyMatch(line -> line.matches(".* 4 +dev.*"))
                .noneMatch(line -> line.contains("SKIPPED"));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void lambdasAndProxiesHaveStableAndDistinctNames(Jdk jdk) throws Exception {
        Run run = new Host(folder, jdk).collect("", Scenes.class, "generatedNames");

        String lambda = SCENES + "$$Lambda:";
        assertThat(run.values("Scenes.ask", RECEIVER).keySet())
                .hasSize(4)
                .contains("$Proxy:java.util.function.IntSupplier", lambda + "java.lang.String.length()I")
                .filteredOn(name -> name.startsWith(lambda + SCENES + ".lambda$generatedNames$"))
                .hasSize(2);
        assertThat(run.values("Scenes.apply", RECEIVER))
                .hasSize(2)
                .containsKey(lambda + "java.lang.Integer.parseInt(Ljava/lang/String;)I");
    }

    @Test
    void mockitosMocksWorkAndHaveTheSameRecordsInEveryRun() throws Exception {
        Host host = new Host(folder).flags("-XX:TieredStopAtLevel=1", "-javaagent:" + Host.jarOf(Mockito.class));
        Run run = host.collect("", Scenes.class, "mocks");

        assertThat(run.out()).isEqualToIgnoringNewLines("7 4 6 9");
        assertThat(run.blocks("Scenes$Bean.twice")).containsExactly(2L, 2L, 0L, 2L);
        assertThat(run.values("Scenes.ask", RECEIVER).keySet())
                .singleElement()
                .asString()
                .endsWith("$MockitoMock$");
        assertThat(run.profile().skipped()).isEmpty();
        assertThat(namesAndSchemas(host.collect("", Scenes.class, "mocks"))).isEqualTo(namesAndSchemas(run));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aRedefinedClassKeepsItsNewCodeThroughRetransformationsAndWindows(Jdk jdk) throws Exception {
        Manifest manifest = new Manifest(new ByteArrayInputStream(
                """
                Manifest-Version: 1.0
                Premain-Class: %s
                Can-Redefine-Classes: true
                Can-Retransform-Classes: true
                """.formatted(Redefines.class.getName()).getBytes(UTF_8)));
        new JarOutputStream(Files.newOutputStream(folder.resolve("other.jar")), manifest).close();
        Host host = new Host(folder, jdk).flags("-javaagent:other.jar");

        try (Live live = new Live(host, "")) {
            assertThat(live.ask("redefine", 2)).isEqualTo(2);
            assertThat(live.ask("retransform", 0)).isEqualTo(2);
            assertThat(live.ask("redefine", -3)).isEqualTo(2);
            assertThat(live.ask("retransform", 0)).isEqualTo(2);
        }
        try (Live live = new Live(host, null)) {
            assertThat(live.ask("retransform", 0)).isEqualTo(1);
            live.window("", () -> live.ask("redefine", 2));
            assertThat(live.ask("retransform", 0)).isEqualTo(2);
            live.ask("redefine", 4);
            live.window("", () -> assertThat(live.ask("retransform", 0)).isEqualTo(4));
        }
    }

    @Test
    void jacocoReportsTheSameCoverageBesideTheAgent() throws Exception {
        Host host = new Host(folder).flags("-javaagent:" + Host.jarOf(RT.class) + "=append=false");
        host.plain(Scenes.class, "monitors");
        int alone = coveredInstructions();

        Run run = host.collect("", Scenes.class, "monitors");

        assertThat(coveredInstructions()).isPositive().isEqualTo(alone);
        assertThat(run.entries("Scenes.locked")).isEqualTo(100_000);
        assertThat(run.profile().header().notes()).anyMatch(note -> note.contains("JaCoCo"));
        assertThat(run.counts("Scenes.ask").shape().line())
                .isPositive()
                .isEqualTo(new Host(folder)
                        .collect("", Scenes.class, "monitors")
                        .counts("Scenes.ask")
                        .shape()
                        .line());
    }

    private static List<String> namesAndSchemas(Run run) {
        return run.profile().methods().stream()
                .map(method -> method.name() + " " + method.shape().schema())
                .toList();
    }

    private int coveredInstructions() throws IOException {
        ExecFileLoader data = new ExecFileLoader();
        data.load(folder.resolve("jacoco.exec").toFile());
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(data.getExecutionDataStore(), coverage)
                .analyzeAll(Host.jarOf(Scenes.class)
                        .resolve(SCENES.replace('.', '/') + ".class")
                        .toFile());
        return coverage.getBundle("").getInstructionCounter().getCoveredCount();
    }
}
