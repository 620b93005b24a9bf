package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A profile of one version is carried onto the next. A run of that version, which pgo never sees, is the truth. */
class StaleProfileIT {
    private static void write(Path file, List<String> lines, String without) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, lines.stream().filter(line -> !line.endsWith(without)).toList());
    }

    private static Pgo withTool(Path folder, String tool) throws IOException {
        Path bin = Tools.require(tool).toRealPath().getParent();
        return new Pgo(folder).with("PATH", bin + ":" + Pgo.ROOT + ":" + System.getenv("PATH"));
    }

    private static Profile read(Path file) {
        return new ProfileInputs().resolve(file.toString()).get(0).read();
    }

    private static double overlap(Path a, Path b) throws IOException {
        return InProcess.json("diff", a, b).get("overlap").asDouble();
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class UnderClang {
        private Path at;
        private Pgo pgo;
        private Pgo.Result diff;
        private Pgo.Result merge;

        @BeforeAll
        void followTheGuide(@TempDir Path folder) throws IOException {
            at = folder;
            pgo = withTool(folder, "clang");
            List<String> source = Files.readAllLines(Pgo.ROOT.resolve("cli/src/test/resources/stale/app.c"));
            List<String> guide = Guide.commands("stale-profile");
            write(at.resolve("app.c"), source, "// new");
            pgo.shell(guide.get(0) + "LLVM_PROFILE_FILE=digits.profraw ./app-instrumented '7777 77 a 71'")
                    .succeeded();
            write(at.resolve("app.c"), source, "// old");
            pgo.shell(guide.get(1)).succeeded();
            diff = pgo.shell(guide.get(2));
            merge = pgo.shell(guide.get(3));
            pgo.shell("clang -O2 -fprofile-generate app.c -o truth && LLVM_PROFILE_FILE=truth.profraw ./truth")
                    .succeeded();
        }

        @Test
        void theGuideShowsWhatTheCommandsPrint() throws IOException {
            String page = Files.readString(Pgo.ROOT.resolve("docs/guides/stale-profile.md"));

            assertThat(page).contains(diff.exited(1).out(), merge.succeeded().out());
        }

        @Test
        void editedRenamedAndExtractedFunctionsGetTheCountsOfARealRunAndANewOneGetsNone() {
            List<MethodProfile> truth = read(at.resolve("truth.profraw")).methods().stream()
                    .filter(method -> !method.name().equals("usage"))
                    .toList();

            assertThat(read(at.resolve("app.profdata")).methods()).isEqualTo(truth);
        }

        @Test
        void theStaleShareIsWhatDoesNotMatchTheNewBuild() throws IOException {
            Profile trained = read(at.resolve("run.profraw"));
            List<MethodProfile> now = read(at.resolve("truth.profraw")).methods();
            double used = trained.filter(method -> now.stream().anyMatch(other -> other.compareTo(method) == 0))
                    .total();

            JsonNode stale = InProcess.json("diff", at.resolve("app.prof"), "--onto", at.resolve("new-ir"))
                    .get("stale");
            assertThat(stale.get("share").asDouble()).isCloseTo(1 - used / trained.total(), within(1e-12));
            assertThat(stale.get("methods").get(0).get("status").asText()).isEqualTo("skewed");
        }

        @Test
        void codeChangesNoByteOfWhatTheCompilerGets() {
            InProcess.run("convert", at.resolve("run.profraw"), "-o", at.resolve("bare.profdata"));
            InProcess.run(
                    "merge", at.resolve("app.prof"), "--onto", at.resolve("ir"), "-o", at.resolve("same.profdata"));

            assertThat(at.resolve("same.profdata")).hasSameBinaryContentAs(at.resolve("bare.profdata"));
        }

        @Test
        void aFlipAndACulpritAreNamedByLineWithTheirOdds() throws IOException {
            // Of the 30 characters of the usual text 21 are letters, and of these 12 one is. That test is on line 18.
            JsonNode flips = InProcess.json("diff", at.resolve("app.prof"), at.resolve("digits.profraw"))
                    .get("flips");
            assertThat(flips)
                    .anySatisfy(flip ->
                            assertThat(flip.toString()).contains("\"branch\"", "\"line\":18,", "70.0%", "91.7%"));

            String report = pgo.run(
                            "bisect",
                            "run.profraw",
                            "digits.profraw",
                            "--code",
                            "ir",
                            "--",
                            "sh",
                            "-c",
                            "pgo show {} --method scan | grep -q 21,000")
                    .succeeded()
                    .out();
            assertThat(report)
                    .containsPattern("branch to line 19 +app.c:18 +30.0% +91.7%")
                    .doesNotContain("counter ");
        }

        @Test
        void aHoldTakesTheCarriedRecordsOnceAndThenKeepsTheFile() throws IOException {
            Path held = at.resolve("held.profdata");
            InProcess.run("merge", at.resolve("app.prof"), "-o", held);
            Object[] nightly = {
                "merge", at.resolve("app.prof"), "--onto", at.resolve("new-ir"), "--hold", held, "-o", held
            };
            InProcess.run(nightly);
            byte[] first = Files.readAllBytes(held);
            InProcess.run(nightly);

            assertThat(held).hasBinaryContent(first);
            assertThat(read(held).methods())
                    .extracting(MethodProfile::shape)
                    .isEqualTo(read(at.resolve("app.profdata")).methods().stream()
                            .map(MethodProfile::shape)
                            .toList());
            assertThat(overlap(held, at.resolve("truth.profraw"))).isGreaterThan(0.98);
        }

        @Test
        void aBlendCarriesAnOlderDayAcrossTheEdit() throws IOException {
            Path days = Files.createDirectory(at.resolve("days"));
            Files.copy(at.resolve("run.profraw"), days.resolve("2026-03-01.profraw"));
            Files.copy(at.resolve("truth.profraw"), days.resolve("2026-03-02.profraw"));
            InProcess.run(
                    "merge",
                    days,
                    "--blend-days",
                    2,
                    "--code",
                    at.resolve("ir"),
                    "--code",
                    at.resolve("new-ir"),
                    "-o",
                    at.resolve("blend.prof"));

            assertThat(overlap(at.resolve("blend.prof"), at.resolve("truth.profraw")))
                    .isGreaterThan(0.98);
        }

        @Test
        void whatCannotBeDoneIsRefusedWithWhatItNeeds() {
            pgo.run("merge", "run.profraw", "--onto", "new-ir", "-o", "no.profdata")
                    .refused("scan", "--code");
            pgo.shell(
                            "clang -O0 -fprofile-instr-generate -mllvm -print-before=instrprof -mllvm -ir-dump-directory=other -c app.c -o /dev/null")
                    .succeeded();
            pgo.run("merge", "run.profraw", "--code", "other", "-o", "no.profdata")
                    .refused("not the build", "-print-before=instrprof");
            assertThat(at.resolve("no.profdata")).doesNotExist();
            assertThat(pgo.run("show", "run.profraw", "--sources", ".")
                            .succeeded()
                            .err())
                    .contains("--code");
        }

        @Test
        void aBuildInAnotherFolderIsToldFromAnEdit() throws IOException {
            pgo.shell(
                            "clang -O2 -fprofile-generate -mllvm -print-before=instrprof -mllvm -ir-dump-directory=moved -c $PWD/app.c -o /dev/null")
                    .succeeded();

            JsonNode stale = InProcess.json("diff", at.resolve("truth.profraw"), "--onto", at.resolve("moved"));
            assertThat(stale.at("/stale/mismatch/cause").asText()).isEqualTo("otherNames");
        }
    }

    @Test
    void rustsInstancesOfAGenericFollowTheirCodeThroughANewVersion(@TempDir Path at) throws IOException {
        Tools.require("cargo");
        Pgo pgo = new Pgo(at);
        List<String> source = """
                #[inline(never)]
                fn sum<T: Into<u64> + Copy>(values: &[T]) -> u64 {
                    let mut total = 0;
                    for value in values {
                        if (*value).into() > 60000 { panic!("too large"); } // new
                        if (*value).into() % 5 == 0 { total += std::hint::black_box(1); }
                    }
                    total
                }
                fn main() {
                    let wide: Vec<u32> = (0..std::hint::black_box(9000)).collect();
                    let narrow: Vec<u16> = (0..std::hint::black_box(5000)).collect();
                    println!("{}", sum(&wide) + sum(&narrow));
                }""".lines().toList();
        String train = Guide.commands("stale-profile").get(4);
        String manifest = "[package]\nname = \"app\"\nedition = \"2021\"\nversion = \"%s\"\n";
        Files.writeString(at.resolve("Cargo.toml"), manifest.formatted("1.0.0"));
        write(at.resolve("src/main.rs"), source, "// new");
        pgo.shell(train + "mv app.prof old.prof; rm -r target ir run.profraw").succeeded();
        Files.writeString(at.resolve("Cargo.toml"), manifest.formatted("1.1.0"));
        write(at.resolve("src/main.rs"), source, "// old");
        pgo.shell(train).succeeded();

        InProcess.run("merge", at.resolve("old.prof"), "--onto", at.resolve("ir"), "-o", at.resolve("app.profdata"));

        assertThat(overlap(at.resolve("old.prof"), at.resolve("app.prof"))).isLessThan(0.01);
        assertThat(overlap(at.resolve("app.profdata"), at.resolve("app.prof"))).isGreaterThan(0.99);
    }

    @Test
    void aJvmProfileIsCarriedOntoClassFilesAndJars(@TempDir Path at) throws IOException {
        Pgo pgo = new Pgo(at);
        List<String> source = """
                public class Till {
                    static int large, odd;
                    static int price(CharSequence item, int n) { // old
                    static int priceOf(CharSequence item, int n) { // new
                        if (n < 0) throw new IllegalArgumentException(); // new
                        for (int i = 0; i < n % 7; i++) if (item.length() + i > 6) large++;
                        try { odd += 10 / (n % 4); } catch (ArithmeticException e) { odd--; }
                        return large;
                    }
                    public static void main(String[] args) {
                        for (int n = 0; n < 1000; n++) price("pear", n); // old
                        for (int n = 0; n < 1000; n++) priceOf("pear", n); // new
                    }
                }""".lines().toList();
        for (String version : List.of("old", "new")) {
            Path file = at.resolve(version + "/Till.java");
            write(file, source, version.equals("old") ? "// new" : "// old");
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                    .isZero();
            pgo.run("collect", "-o", version + ".prof", "--", Pgo.JAVA, "-cp", version, "Till")
                    .succeeded();
        }
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", at + "/new.jar", "-C", at + "/new", "Till.class");

        InProcess.run(
                "merge", at.resolve("old.prof"), "--onto", at.resolve("new.jar"), "-o", at.resolve("carried.prof"));

        assertThat(read(at.resolve("carried.prof"))
                        .filter(method -> !method.name().contains("<init>"))
                        .methods())
                .isEqualTo(read(at.resolve("new.prof"))
                        .filter(method -> !method.name().contains("<init>"))
                        .methods());
        InProcess.run("diff", at.resolve("old.prof"), "--onto", at.resolve("old"), "--max-stale", 0);
    }
}
