package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Ends;
import dev.pgo.collector.programs.Scenes;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.model.Conditions.Ending;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Attaching the agent by hand, and what it leaves however the JVM ends. */
@Timeout(300)
class LifecycleIT {
    @TempDir
    Path folder;

    @Test
    void workInShutdownHooksIsCountedEvenIfAnInterruptedThreadExits() throws Exception {
        assertThat(new Host(folder).collect("", Scenes.class, "hook").entries("Scenes.tick"))
                .isEqualTo(1);
    }

    @Test
    void haltLeavesNoFile() throws Exception {
        new Host(folder).collect("", Scenes.class, "halt");

        assertThat(files(folder)).containsExactly("err.txt", "out.txt");
    }

    @Test
    void sigtermWritesTheProfile() throws Exception {
        Host host = new Host(folder);
        Process service = host.builder("", Scenes.class, "serve").start();
        assertThat(service.inputReader().readLine()).isEqualTo("ready");

        service.destroy();

        Run run = new Run(service.waitFor(), "", "", host.profile());
        assertThat(run.entries("Scenes.tick")).isEqualTo(1);
        assertThat(run.conditions().endings()).containsExactly(new Ending(Ending.Kind.EXITED, 128 + 15));
    }

    @Test
    void aKillLeavesTheLastWholeDump() throws Exception {
        Host host = new Host(folder);
        Process service = host.builder("dump-every=1ms", Scenes.class, "serve").start();
        try {
            while (!Files.exists(host.profile())
                    || new Run(0, "", "", host.profile())
                            .all("Scenes.serve").stream().noneMatch(counts -> counts.entries() == 1)) {
                Thread.sleep(10);
            }
        } finally {
            service.destroyForcibly();
        }

        Run run = new Run(service.waitFor(), "", "", host.profile());
        assertThat(run.entries("Scenes.serve")).isEqualTo(1);
        assertThat(run.conditions().endings()).containsExactly(new Ending(Ending.Kind.UNFINISHED, 0));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void theProfileHasTheStatusThatTheJvmEndedWith(Jdk jdk) throws Exception {
        Host host = new Host(folder, jdk);
        for (Map.Entry<String, Integer> how :
                Map.of("0", 0, "throw", 1, "-3", 253).entrySet()) {
            Run run = host.finish(host.builder("", Ends.class, how.getKey()));

            assertThat(run.status()).isEqualTo(how.getValue());
            assertThat(run.conditions().endings()).containsExactly(new Ending(Ending.Kind.EXITED, run.status()));
            assertThat(run.conditions().jdks()).singleElement().asString().startsWith(jdk.version() + ".0.");
        }
        Run unmeasured = host.finish(host.builder("exclude=*Ends", Ends.class, "throw"));
        assertThat(unmeasured.conditions().endings()).isEmpty();
    }

    @Test
    void aSecondCopyStaysIdle() throws Exception {
        Path copy = Files.copy(Host.AGENT, folder.resolve("copy.jar"));

        Run run = new Host(folder)
                .flags("-javaagent:" + copy + "=output=second.prof")
                .collect("", Scenes.class, "tick");

        assertThat(run.entries("Scenes.tick")).isEqualTo(1);
        assertThat(run.err()).isEmpty();
        assertThat(folder.resolve("second.prof")).doesNotExist();
    }

    @Test
    void jvmsWithOneOutputNeverOverwriteEachOther() throws Exception {
        Path output = folder.resolve("a b,c=d").resolve("e,f=g.prof");
        String agent = "-javaagent:" + Host.AGENT + "=output=" + output + ",label=k=v,w";
        new Host(folder)
                .finish(new ProcessBuilder(Jdk.CURRENT.tool("jar"), "-J" + agent, "--version"))
                .succeeded();
        List<Process> jvms = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            jvms.add(new Host(folder)
                    .flags(agent)
                    .builder(null, Scenes.class, "tick")
                    .start());
        }
        for (Process jvm : jvms) {
            assertThat(jvm.waitFor()).isZero();
        }

        assertThat(files(output.getParent())).containsExactly("e,f=g-2.prof", "e,f=g-3.prof", "e,f=g.prof");
        assertThat(new ProfileReader().readHeader(output).labels()).containsEntry("k", "v,w");
    }

    @Test
    void withNoOptionsItWritesANewFileInProfiles() throws Exception {
        new Host(folder).flags("-javaagent:" + Host.AGENT).plain(Scenes.class, "tick");

        assertThat(files(folder.resolve("profiles"))).singleElement().asString().endsWith("Z.prof");
    }

    @Test
    void noFileGetsTheEndingOfAnotherFormat() throws Exception {
        Run run = new Host(folder)
                .flags("-javaagent:" + Host.AGENT + "=output=cpu.pprof")
                .plain(Scenes.class, "tick");

        assertThat(files(folder)).containsExactly("cpu.pprof.prof", "err.txt", "out.txt");
        assertThat(run.err()).contains("cpu.pprof.prof");
    }

    @Test
    void aBadOptionOrOutputGetsOneLineAndTheHostRunsOn() throws Exception {
        Files.writeString(folder.resolve("file"), "");
        for (String option : List.of("inclde=a.*", "warmup=soon", "output=file/run.prof")) {
            Run run = new Host(folder)
                    .flags("-javaagent:" + Host.AGENT + "=" + option)
                    .plain(Scenes.class, "beforeInitialisation");

            assertThat(run.out()).startsWith("[]");
            assertThat(run.err().lines()).singleElement().asString().startsWith("pgo: the agent stays idle: ");
        }
    }

    @Test
    void onAnOldJvmItSaysSoOnce() throws Exception {
        Jdk old = Jdk.between(8, 16);
        Javac.compile(
                old, folder, "Old.java", "class Old { public static void main(String[] a) { System.out.print(1); } }");

        Run run = new Host(folder, old).flags("-javaagent:" + Host.AGENT).collect("", "Old");

        assertThat(run.out()).isEqualTo("1");
        assertThat(run.err().lines()).singleElement().asString().contains("needs Java 17");
        assertThat(run.profile()).isNull();
    }

    @Test
    void underASecurityManagerOnlyTheAgentNeedsPermissions() throws Exception {
        Files.writeString(
                folder.resolve("agent.policy"),
                "grant codeBase \"" + Host.AGENT.toUri() + "\" { permission java.security.AllPermission; };");

        Run run = new Host(folder, Jdk.between(17, 23))
                .flags("-Djava.security.manager", "-Djava.security.policy=agent.policy")
                .collect("", Scenes.class, "generatedNames");

        assertThat(run.entries("Scenes.ask")).isEqualTo(4);
    }

    private static List<String> files(Path in) throws Exception {
        try (Stream<Path> files = Files.list(in)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
