package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that adds a folder up gets what {@code merge} makes of it. */
class FolderEqualsItsMergeTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"jvm", "llvm", "gcc", "dotnet", "graalvm", "go", "pprof", "jfr"})
    void inEveryCommand(Toolchain toolchain) throws IOException {
        Random random = new Random(toolchain.hashCode());
        for (int files = 1; files <= 4; files++) {
            Path folder = root.resolve("runs" + files);
            for (int i = 0; i < files; i++) {
                ProfileWriter.write(run(toolchain, random), folder.resolve(i + ".prof"));
            }
            Path merged = root.resolve("merged.prof");
            Path converted = root.resolve("converted.prof");
            InProcess.run("merge", folder, "-o", merged);
            InProcess.run("convert", folder, "-o", converted);

            JsonNode diff = InProcess.json("diff", folder, merged);
            assertThat(diff.get("changes")).isEmpty();
            assertThat(diff.get("flips")).isEmpty();
            assertThat(diff.get("siteOverlap"))
                    .isNotEmpty()
                    .allSatisfy(kind -> assertThat(kind.asDouble()).isCloseTo(1, within(1e-12)));
            for (String field : List.of("methods", "phaseTotals", "runs", "total")) {
                assertThat(InProcess.json("show", folder).get(field))
                        .isEqualTo(InProcess.json("show", merged).get(field))
                        .isNotNull();
            }
            assertThat(new ProfileReader().read(converted).methods())
                    .isEqualTo(new ProfileReader().read(merged).methods());
        }
    }

    /** Runs differ in their methods, schemas, sites and phases. Only .NET samples its receivers. */
    private static Profile run(Toolchain toolchain, Random random) {
        Header.Builder header = Header.builder(toolchain);
        if (toolchain.equals(Toolchain.JVM) && random.nextBoolean()) {
            header.phases(List.of(new Header.Phase("steady", true)));
        }
        boolean sampled = header.build().toolchain().sampled();
        SiteKind kind =
                sampled ? SiteKind.CALL : toolchain.equals(Toolchain.LLVM) ? SiteKind.CALL_TARGET : SiteKind.RECEIVER;
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0; i < 12; i += 1 + random.nextInt(2)) {
            Site site = new Site(kind, random.nextInt(2), 0, -1, 0, "", false, toolchain.equals(Toolchain.DOTNET));
            MethodShape shape = MethodShape.ofCounters("a.B.m" + i + "()V", random.nextInt(5) / 4, 2, List.of(site));
            Histogram seen = new Histogram(
                    List.of(
                            new Histogram.Value("a.X", 1 + random.nextInt(20)),
                            new Histogram.Value("a.Y" + random.nextInt(3), 1 + random.nextInt(12))),
                    0);
            methods.add(
                    new MethodProfile(Counts.of(shape, random.longs(2, 1, 1000).toArray(), List.of(seen))));
        }
        return Profile.of(header.samples(sampled ? 5000 : 0).build(), methods, List.of());
    }
}
