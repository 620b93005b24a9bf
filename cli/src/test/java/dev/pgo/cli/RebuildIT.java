package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One source, built twice by a real compiler in ways that change its symbols. */
class RebuildIT {
    private static final String RUST = """
            use std::collections::HashMap;
            trait Op { fn go(&self, x: u64) -> u64; }
            struct Add; struct Mul;
            impl Op for Add { fn go(&self, x: u64) -> u64 { x + 1 } }
            impl Op for Mul { fn go(&self, x: u64) -> u64 { x * 3 } }
            #[inline(never)] fn step(op: &dyn Op, x: u64) -> u64 { op.go(x) }
            fn main() {
                let adds: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
                let mut seen = HashMap::new();
                for i in 0..1000 {
                    let op: &dyn Op = if i < adds { &Add } else { &Mul };
                    seen.insert(step(std::hint::black_box(op), i) % 2, [i; 2]);
                }
                println!("{:?}", seen.len());
            }
            """;

    private static final String CPP = """
            #include <cstdlib>
            namespace shop { template <class T> __attribute__((noinline)) T twice(T x) { return x + x; } }
            __attribute__((noinline)) static int pick(int i, int limit) { return i < limit ? shop::twice(i) : shop::twice(1.0 * i); }
            int main(int, char **argv) { int sum = 0; for (int i = 0; i < 1000; i++) sum += pick(i, atoi(argv[1])); return sum == 1; }
            """;

    @TempDir
    Path folder;

    private void profile(String day, int argument) throws IOException {
        new Pgo(folder)
                .shell("LLVM_PROFILE_FILE=days/" + day + ".profraw ./app " + argument)
                .succeeded();
    }

    private List<MethodProfile> read(String file) {
        return new ProfileInputs()
                .resolve(folder.resolve(file).toString())
                .get(0)
                .read()
                .methods();
    }

    private List<String> names(String file) {
        return read(file).stream().map(MethodProfile::name).toList();
    }

    private double total(String file, String pattern) {
        return read(file).stream()
                .filter(method -> MethodName.of(method.name()).matches(pattern))
                .mapToDouble(method -> method.counts().total())
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Cdebuginfo=0", "-Csymbol-mangling-version=v0"})
    void rustcTakesABlendAcrossAVersionBump(String option) throws Exception {
        Path rustc = Tools.require("rustc");
        Files.writeString(folder.resolve("app.rs"), RUST);
        Tools.run(folder, rustc, "-O", option, "-Cmetadata=1.0", "-Cprofile-generate", "app.rs");
        profile("2026-03-01", 900);
        Tools.run(folder, rustc, "-O", option, "-Cmetadata=1.1", "-Cprofile-generate", "app.rs");
        profile("2026-03-02", 100);
        Pgo pgo = new Pgo(folder);

        pgo.run("merge", "days", "--blend-days", "2", "-o", "app.profdata").succeeded();
        String warnings = Tools.run(
                folder,
                rustc,
                "-O",
                option,
                "-Cmetadata=1.1",
                "-Cprofile-use=" + folder.resolve("app.profdata"),
                "-Cllvm-args=-pgo-warn-missing-function",
                "app.rs");

        assertThat(warnings).isEmpty();
        assertThat(names("app.profdata"))
                .isEqualTo(names("days/2026-03-02.profraw"))
                .isNotEqualTo(names("days/2026-03-01.profraw"));
        // The mean of 900 and 100, but for the scaling of two days whose totals differ a little.
        assertThat(total("app.profdata", "Add::go")).isBetween(450.0, 550.0);
        assertThat(pgo.run("show", "app.profdata", "--top", "50").succeeded().out())
                .contains("<Add as Op>::go")
                .doesNotContain("_ZN", "_RN");
    }

    @Test
    void v0NamesAreThoseOfLlvmsDemangler() throws Exception {
        Path filter = Tools.require("llvm-cxxfilt");
        Files.writeString(folder.resolve("app.rs"), RUST);
        Tools.run(folder, Tools.require("rustc"), "-Csymbol-mangling-version=v0", "-Cprofile-generate", "app.rs");
        profile("2026-03-01", 1);
        List<String> symbols = names("days/2026-03-01.profraw").stream()
                .map(name -> name.substring(name.indexOf(';') + 1))
                .toList();
        Files.write(folder.resolve("symbols"), symbols);

        String expected =
                new Pgo(folder).shell("'" + filter + "' < symbols").succeeded().out();

        assertThat(symbols.stream().map(symbol -> MethodName.of(symbol).full()))
                .hasSizeGreaterThan(100)
                .containsExactlyElementsOf(expected.lines().toList());
    }

    @Test
    void aCppProgramBuiltInTwoFoldersIsOneProgram() throws Exception {
        Path clang = Tools.require("clang++");
        Tools.require("c++filt");
        for (int day = 1; day <= 2; day++) {
            Path source = Files.createDirectory(folder.resolve("build" + day)).resolve("app.cpp");
            Tools.run(folder, clang, "-O1", "-fprofile-generate", Files.writeString(source, CPP), "-o", "app");
            profile("2026-03-0" + day, day == 1 ? 900 : 100);
        }
        Pgo pgo = new Pgo(folder);

        pgo.run("merge", "days", "--blend-days", "2").succeeded();

        assertThat(names("merged.prof")).isEqualTo(names("days/2026-03-02.profraw"));
        assertThat(total("merged.prof", "shop::twice<int>")).isEqualTo(500);
        assertThat(total("merged.prof", "pick(int, int)")).isEqualTo(total("days/2026-03-02.profraw", "pick"));
        assertThat(pgo.run("show", "merged.prof").succeeded().out())
                .contains("shop::twice<int>(int)", "shop::twice<double>(double)");
        assertThat(pgo.run("show", "merged.prof", "--format", "json")
                        .succeeded()
                        .out())
                .contains("_ZN4shop5twiceIiEET_S1_");
    }
}
