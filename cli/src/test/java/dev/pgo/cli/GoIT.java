package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Go's own tools take what we write. */
class GoIT {
    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void needsGo() {
        Tools.require("go");
        pgo = new Pgo(folder);
    }

    @Test
    void theGuideMakesAProfileThatTheCompilerActsOn() throws Exception {
        Files.writeString(folder.resolve("go.mod"), "module app\n\ngo 1.21\n");
        Files.writeString(folder.resolve("main.go"), """
                package main

                type hasher interface{ hash(int) int }
                type slow struct{}

                func (slow) hash(x int) int {
                    for i := 0; i < 100; i++ {
                        x = x*31 + x>>7
                    }
                    return x
                }

                var chosen hasher = slow{}

                func run(n int) (x int) {
                    for i := 0; i < n; i++ {
                        x = chosen.hash(x + i)
                    }
                    return
                }

                func main() { println(run(1000)) }
                """);
        // The profiler is behind a build tag, so that the optimised build has few packages to compile.
        Files.writeString(folder.resolve("profiler.go"), """
                //go:build profiled

                package main

                import ("os"; "runtime/pprof")

                func init() {
                    pprof.StartCPUProfile(os.Stdout)
                    run(10_000_000)
                    pprof.StopCPUProfile()
                }
                """);
        pgo.shell("""
                go build -tags profiled -o profiled .
                mkdir profiles
                ./profiled > profiles/earlier.pprof
                ./profiled > profiles/today.pprof
                """).succeeded();
        for (String commands : Guide.commands("go")) {
            pgo.shell(commands).succeeded();
        }
        assertThat(pgo.shell("go build -pgo=default.pgo -gcflags=-m -o app .")
                        .succeeded()
                        .err())
                .contains("PGO devirtualizing");
    }

    @Test
    void ourSumOfRealProfilesHasTheEdgesOfPprofsInASmallerFile() throws Exception {
        Path data = Pgo.ROOT.resolve("../shared/data/go").normalize();
        assumeTrue(Files.isDirectory(data), "the real profiles are not in " + data);
        pgo.with("DATA", data.toString()).shell("""
                pgo merge "$DATA"/*.pgo -o ours.pgo
                go tool pprof -symbolize=none -proto "$DATA"/*.pgo > theirs.pgo
                go tool preprofile -i ours.pgo -o ours.txt
                go tool preprofile -i theirs.pgo -o theirs.txt
                """).succeeded();
        assertThat(folder.resolve("ours.txt")).isNotEmptyFile().hasSameTextualContentAs(folder.resolve("theirs.txt"));
        assertThat(Files.size(folder.resolve("ours.pgo"))).isLessThan(Files.size(folder.resolve("theirs.pgo")) / 2);
    }
}
