package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that are loaded before the agent starts. */
class LoadedEarlyIT {
    private static final String APP = """
            public class App {
                static class Part {
                    static int step(int i) { return i % 3 == 0 ? 1 : 0; }
                }
                public static void premain(String arguments) { Part.step(0); }
                public static void main(String[] args) {
                    int sum = 0;
                    for (int i = 0; i < 300; i++) sum += Part.step(i);
                    System.out.print(sum);
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theClassesOfAnAotCacheAreMeasured() throws Exception {
        Jdk jdk = Jdk.between(25, 25);
        pack(jdk);
        java(jdk, "--add-modules=java.instrument", "-XX:AOTCacheOutput=app.aot");

        Run run = java(jdk, "-XX:AOTMode=on", "-XX:AOTCache=app.aot", "-javaagent:" + Host.AGENT + "=output=run.prof");

        assertCounted(run);
    }

    @Test
    void theClassesThatAnEarlierAgentLoadedAreMeasured() throws Exception {
        pack(Jdk.CURRENT);

        assertCounted(java(Jdk.CURRENT, "-javaagent:app.jar", "-javaagent:" + Host.AGENT + "=output=run.prof"));
    }

    private static void assertCounted(Run run) {
        assertThat(run.out()).isEqualTo("100");
        assertThat(run.entries("App.main")).isEqualTo(1);
        assertThat(run.blocks("App$Part.step")).containsExactly(300L, 100L, 200L, 300L);
        assertThat(run.profile().skipped()).isEmpty();
    }

    private void pack(Jdk jdk) throws Exception {
        Javac.compile(jdk, folder, "App.java", APP);
        Files.writeString(folder.resolve("manifest"), "Main-Class: App\nPremain-Class: App\n");
        run(List.of(jdk.tool("jar"), "cfm", "app.jar", "manifest", "App.class", "App$Part.class"));
    }

    private Run java(Jdk jdk, String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(jdk.tool("java")));
        command.addAll(List.of(flags));
        command.addAll(List.of("-jar", "app.jar"));
        return run(command);
    }

    private Run run(List<String> command) throws Exception {
        return new Host(folder)
                .finish(new ProcessBuilder(command).directory(folder.toFile()))
                .succeeded();
    }
}
