package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Blends real runs of a program before and after an edit. */
class BlendIT {
    private static final String PROGRAM = """
            import java.util.function.IntUnaryOperator;
            public class App {
                %s
                static int work(int i) {
                    %s
                    return i %% 3 == 0 ? i * 2 : i + 1;
                }
                public static void main(String[] args) {
                    %s
                    IntUnaryOperator step = i -> work(i);
                    for (int i = 0; i < 120_000; i++) {
                        step.applyAsInt(i);
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void anEditThatLeavesTheWorkloadAloneBlendsToTheShapeOfTheNewestRun() throws IOException {
        compile("old", PROGRAM.formatted("", "", ""));
        compile(
                "new",
                PROGRAM.formatted(
                        "static int cached(int i) { return i >> 1; }",
                        "if (i % 4 == 1) return cached(i);",
                        "Runnable unused = () -> System.gc();"));
        Pgo pgo = new Pgo(folder);
        pgo.run("collect", "--time", "2026-03-01", "--", Pgo.JAVA, "-cp", "old", "App")
                .succeeded();
        pgo.run("collect", "--time", "2026-03-02", "--", Pgo.JAVA, "-cp", "new", "App")
                .succeeded();

        assertThat(pgo.run("merge", "--blend-days", 3).succeeded().err())
                .contains("carried onto the newest", "1 method is new");

        Profile blend = new ProfileReader().read(folder.resolve("merged.prof"));
        double calls = (double) only(blend, "App.work(I)I").entries();
        assertThat(only(blend, "App.main([Ljava/lang/String;)V").entries()).isEqualTo(1);
        assertThat((double) only(blend, "App.cached(I)I").entries()).isCloseTo(calls / 4, within(1.0));
        assertThat((double) only(blend, "App.lambda$main$1(I)I").entries()).isEqualTo(calls);
        assertThat(only(blend, "App.lambda$main$0()V").entries()).isZero();
        Counts work = only(blend, "App.work(I)I");
        double[] shares = {1, 0.25, 0.75, 0.25, 0.5, 0.75};
        for (int block = 0; block < shares.length; block++) {
            assertThat((double) work.block(block)).as("block %d", block).isCloseTo(shares[block] * calls, within(1.0));
        }
    }

    private void compile(String build, String source) throws IOException {
        Path file = Files.createDirectory(folder.resolve(build)).resolve("App.java");
        Files.writeString(file, source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
    }

    private static Counts only(Profile profile, String name) {
        List<MethodProfile> records = profile.methods().stream()
                .filter(method -> method.name().equals(name))
                .toList();
        assertThat(records).as(name).hasSize(1);
        return records.get(0).counts();
    }
}
