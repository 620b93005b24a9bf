package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds merges of real programs' raw profiles to llvm-profdata's, and to what clang makes of them. */
class ClangIT {
    private static final Path PROGRAMS = Pgo.ROOT.resolve("benchmarks/src/main/resources/dev/pgo/benchmarks");
    private static final Path FIXTURES = Pgo.ROOT.resolve("profile-interop/src/test/resources/dev/pgo/interop/llvm");

    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void findTools() throws IOException {
        Tools.require("llvm-profdata");
        // The folder in which the programs have no version in their names.
        Path bin = Tools.require("clang").toRealPath().getParent();
        pgo = new Pgo(folder).with("LLVM", bin.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "clang, images.c, stb/stb_image.h, -fprofile-generate, 200",
        "clang, images.c, stb/stb_image.h, -fprofile-instr-generate, 200",
        "clang++, documents.cpp, nlohmann/json.hpp, -fprofile-generate, 200"
    })
    void ourMergeIsLlvmProfdatasAndGivesTheSameObjectFile(
            String compiler, String source, String header, String instrumentation, int functions) throws IOException {
        if (!Files.exists(Path.of("/usr/include", header))) {
            Tools.missing(header + " is not installed");
        }
        // Without these options, small functions and those of system headers would have no records of their own.
        String options = " -O1 -mllvm -disable-preinline --no-system-header-prefix=stb/ ";
        String compile =
                compiler + (compiler.equals("clang") ? options : " -O1 ") + PROGRAMS.resolve("churn/" + source) + " ";
        shell(compile + instrumentation + " -o app -lm");
        shell("for n in 1 2 3; do LLVM_PROFILE_FILE=raw/$n.profraw ./app $n $n 2 1 $((n % 2)) 1 2; done");

        assertThat(assertMergesAgree("raw/*").split("# Func Hash", -1).length).isGreaterThan(functions);
        assertObjectsAgree(compile);
    }

    @Test
    void soIsAContextSensitiveMerge() throws IOException {
        String compile = "clang -O2 " + PROGRAMS.resolve("interop/words.c") + " ";
        shell(compile + "-fprofile-generate -o app; LLVM_PROFILE_FILE=plain.profraw ./app 5");
        pgo.run("merge", "plain.profraw", "-o", "first.profdata").succeeded();
        shell(compile + "-fprofile-use=first.profdata -fcs-profile-generate -o app");
        shell("for n in 5 7; do LLVM_PROFILE_FILE=cs/$n.profraw ./app $n; done");

        assertThat(assertMergesAgree("cs/* first.profdata")).contains(":csir");
        assertObjectsAgree(compile);
    }

    @ParameterizedTest
    @CsvSource({"-fprofile-generate", "-fprofile-instr-generate"})
    void clang23TakesTheCountsOfItsOwnRuns(String instrumentation) {
        Path clang = Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"), "pgo-ci-clang23/bin/clang-23");
        if (!Files.exists(clang)) {
            Tools.missing("clang 23 is not installed");
        }
        String compile = clang + " -O1 " + PROGRAMS.resolve("interop/words.c") + " ";
        shell(compile + instrumentation + " -o app; for n in 5 7; do LLVM_PROFILE_FILE=raw/$n.profraw ./app $n; done");
        pgo.run("merge", "raw", "-o", "app.profdata").succeeded();
        String use = "-Werror -Wprofile-instr-missing -Wprofile-instr-out-of-date -fprofile-use=app.profdata";
        assertThat(shell(compile + use + " -S -emit-llvm -o -")).contains("\"function_entry_count\", i64 2}");
    }

    @Test
    void llvmProfdataReadsEveryVersionThatWeWrite() throws IOException {
        Path theirs = FIXTURES.resolve("llvm14.profdata");
        Profile profile = new ProfileInputs().resolve(theirs.toString()).get(0).read();
        for (int version = 3; version <= 13; version++) {
            Facts facts = Facts.NONE.with("llvm.versions", Map.of("indexed", "%02d".formatted(version)));
            Path ours = folder.resolve("ours.profdata");
            ProfileOutput.to(ours)
                    .write(profile.withHeader(
                            profile.header().toBuilder().facts(facts).build()));
            assertThat(Files.readAllBytes(ours)[8]).isEqualTo((byte) version);
            assertThat(shell("llvm-profdata merge --text ours.profdata"))
                    .isEqualTo(Files.readString(FIXTURES.resolve("llvm14.proftext")));
            assertThat(new ProfileInputs()
                            .resolve(ours.toString())
                            .get(0)
                            .read()
                            .methods())
                    .isEqualTo(profile.methods());
        }
    }

    @ParameterizedTest
    @CsvSource({"vtables", "front-end", "llvm22"})
    void llvmProfdataFindsTheVtableNamesBitmapsAndBinaryIds(String name) throws IOException {
        Path raw = FIXTURES.resolve(name + ".profraw");
        pgo.run("merge", "--weight", "2," + raw, "-o", "ours.profdata").succeeded();
        assertThat(shell("llvm-profdata merge --keep-vtable-symbols --text ours.profdata"))
                .isEqualTo(Files.readString(FIXTURES.resolve(name + ".proftext")));
        assertThat(shell("llvm-profdata show --binary-ids ours.profdata"))
                .isEqualTo(shell("llvm-profdata show --binary-ids " + FIXTURES.resolve(name + ".profdata")));
    }

    @Test
    void theGuideKeepsTheProfileAndTheBuildSteady() throws IOException {
        Files.writeString(folder.resolve("app.c"), """
                #include <stdlib.h>
                volatile int sink;
                __attribute__((noinline)) static void pick(int n) { if (n % 10) sink += n; else sink = 0; }
                int main(void) { for (int n = atoi(getenv("ROUNDS")); n > 0; n--) pick(n); }
                """);
        List<String> blocks = Guide.commands("clang-rust").stream()
                .filter(block -> !block.contains("cargo"))
                .toList();
        for (int day = 1; day <= 3; day++) {
            shell("date() { echo 2026-03-0" + day + "; }; export ROUNDS=" + (100_000 + 1_000 * day) + "\n"
                    + String.join("", blocks) + "cat app.profdata app > day" + day);
        }
        assertThat(folder.resolve("day3")).hasSameBinaryContentAs(folder.resolve("day1"));
        assertThat(shell("llvm-profdata show --function=pick --counts app.profdata"))
                .contains("90900", "10100");
    }

    /** Merges with both tools, and returns the text that llvm-profdata prints for either result. */
    private String assertMergesAgree(String inputs) {
        shell("llvm-profdata merge " + inputs + " -o theirs.profdata; pgo merge " + inputs + " -o ours.profdata");
        String summary = "llvm-profdata show --detailed-summary ";
        assertThat(shell(summary + "ours.profdata")).isEqualTo(shell(summary + "theirs.profdata"));
        String text = shell("llvm-profdata merge --text theirs.profdata");
        assertThat(shell("llvm-profdata merge --text ours.profdata")).isEqualTo(text);
        return text;
    }

    private void assertObjectsAgree(String compile) {
        String use = compile + "-Werror -c -fprofile-use=";
        shell(use + "theirs.profdata -o theirs.o & " + use + "ours.profdata -o ours.o; wait $!");
        assertThat(folder.resolve("ours.o")).hasSameBinaryContentAs(folder.resolve("theirs.o"));
        assertThat(shell("llvm-readelf --sections ours.o"))
                .as("the profile took effect")
                .contains(".text.hot");
    }

    private String shell(String script) {
        return pgo.shell("PATH=$LLVM:$PATH\n" + script).succeeded().out();
    }
}
