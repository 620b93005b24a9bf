package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileWriter;
import dev.pgo.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launchers and the archive. */
class LauncherIT {
    private static final String VERSION = ProfileWriter.PRODUCER + "\n";

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void start() {
        pgo = new Pgo(folder).with("ROOT", Pgo.ROOT.toString());
    }

    @Test
    void theArchiveWorksUnderAPathWithASpaceThroughLinks() {
        Shop.build(pgo);
        Pgo.Result result = pgo.shell("""
                mkdir 'my tools' bin
                tar -xzf "$ROOT"/cli/target/pgo-*.tar.gz -C 'my tools' --strip-components 1
                ln -s "$PWD/my tools/bin/pgo" absolute
                ln -s ../absolute bin/pgo
                bin/pgo collect -o a.prof -- java -jar app.jar weekday
                bin/pgo collect -o b.prof -- java -jar app.jar sale
                bin/pgo merge a.prof b.prof
                bin/pgo diff a.prof merged.prof
                """).succeeded();

        assertThat(result.out()).contains("A and B overlap");
        for (String file : List.of("bin/pgo.cmd", "lib/pgo-agent.jar", "LICENSE", "NOTICE", "licenses/asm.txt")) {
            assertThat(folder.resolve("my tools").resolve(file)).isNotEmptyFile();
        }

        Pgo.Result withUselessCache = pgo.shell("""
                for cache in 'my tools'/lib/*.jsa; do
                  rm -f "$cache" && echo 'of another JVM' > "$cache" && touch -r 'my tools/lib/pgo.jar' "$cache"
                done
                bin/pgo --version
                """);
        assertThat(withUselessCache).isEqualTo(new Pgo.Result(0, VERSION, ""));
    }

    @Test
    @Slow
    void aCheckoutBuildsOnceAndAgainOnlyAfterAnEditOrAnInterruptedBuild() throws IOException {
        Files.writeString(folder.resolve("mvn"), """
                #!/bin/sh
                echo 'output of the build'
                cp "$ROOT/cli/target/pgo.jar" cli/target
                exit "${BUILD_STATUS:-0}"
                """);
        pgo.shell("""
                mkdir -p checkout/cli/src
                cp "$ROOT/pgo" checkout && cp -R "$ROOT/cli/src/dist" checkout/cli/src
                chmod +x mvn && ln -s checkout/pgo link
                """).succeeded();
        String version = "PATH=$PWD:$PATH ./link --version";

        pgo.with("BUILD_STATUS", "1").shell(version).refused("output of the build", "the build failed");
        Pgo.Result first = pgo.shell(version).succeeded();
        assertThat(first.out()).isEqualTo(VERSION);
        assertThat(first.err()).contains("building");
        assertThat(pgo.shell(version)).isEqualTo(new Pgo.Result(0, VERSION, ""));

        String loaded = "PGO_OPTS=-Xlog:class+load ./link --version | grep 'PgoCommand source'";
        assertThat(pgo.shell(loaded).succeeded().out()).contains("shared objects file");

        pgo.shell("echo half > checkout/cli/target/pgo.jar; ln -s $$ checkout/cli/target/build.lock")
                .succeeded();
        assertThat(pgo.shell(version)).isEqualTo(first);

        pgo.shell("mkdir checkout/cli/src/main; touch -t 209901010000 checkout/cli/src/main/Edited.java")
                .succeeded();
        assertThat(pgo.shell(version)).isEqualTo(first);
        assertThat(pgo.shell(version).err()).isEmpty();
    }

    @Test
    void aCollectedCommandGetsTheCallersEnvironmentAndArguments() throws IOException {
        pgo.with("PGO_OPTS", "-Xmx200m").shell("""
                unset LC_ALL LC_CTYPE LANG
                report='env | grep -v -e ^_= -e ^SHLVL= -e ^JAVA_TOOL_OPTIONS= -e ^JDK_JAVA_OPTIONS= | sort; echo "$1"'
                word=$(printf 'caf\\303\\251 *')
                sh -c "$report" - "$word" > plain
                pgo collect -- sh -c "$report"'; echo "$JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS" > options' - "$word" > collected || true
                """).succeeded();

        assertThat(Files.readAllLines(folder.resolve("collected")))
                .filteredOn(line -> !line.startsWith("PGO_COLLECT"))
                .isEqualTo(Files.readAllLines(folder.resolve("plain")));
        assertThat(folder.resolve("options")).content().doesNotContain("-Xmx", "Shared", "-Xlog");
    }

    @Test
    void optionsReachTheJvmAndMayPickAnyCollector() {
        assertThat(pgo.with("PGO_OPTS", "-Xmx64m -XX:+UseParallelGC -XX:+PrintCommandLineFlags")
                        .run("--version")
                        .succeeded()
                        .out())
                .contains("MaxHeapSize=" + (64 << 20), VERSION);
    }

    @Test
    void aWrongJavaHomeIsNamed() {
        pgo.with("JAVA_HOME", folder.toString()).run("--version").refused("no java in " + folder);
    }

    @Test
    void theJarRunsAlone() {
        assertThat(pgo.shell("java -jar \"$ROOT/cli/target/pgo.jar\" --version").out())
                .isEqualTo(VERSION);
    }
}
