package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the guide with a real rustc, across a version bump that renames every function. */
class RustIT {
    private static final String MISSING = "no profile data available for function";
    private static final String PROGRAM = """
            use std::collections::BTreeMap;
            use std::hint::black_box;

            #[inline(never)]
            fn step(n: u64) -> u64 { if n % 4 == 0 { black_box(n) / 4 } else { black_box(n * 3) + 1 } }

            fn main() {
                let stride: u64 = std::env::var("STRIDE").unwrap().parse().unwrap();
                let mut seen = BTreeMap::new();
                for n in 0..60_000 { *seen.entry(step(n * stride) % 97).or_insert(0) += 1; }
                println!("{}", seen.len());
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "-Csymbol-mangling-version=v0"})
    void rustcTakesABlendAcrossAVersionBumpWithNoMissingFunction(String mangling) throws IOException {
        Tools.require("cargo");
        Pgo pgo = new Pgo(folder);
        Files.writeString(Files.createDirectory(folder.resolve("src")).resolve("main.rs"), PROGRAM);
        // The guide's commands, with more options for rustc.
        String cargo = "cargo() { RUSTFLAGS=\"$RUSTFLAGS " + mangling
                + " -Cllvm-args=-pgo-warn-missing-function\" command cargo --offline \"$@\"; }\n";
        List<String> blocks = Guide.commands("clang-rust").stream()
                .filter(block -> !block.contains("clang"))
                .map(block -> cargo + block)
                .toList();
        for (int day = 1; day <= 3; day++) {
            Files.writeString(
                    folder.resolve("Cargo.toml"),
                    "[package]\nname = \"app\"\nedition = \"2021\"\nversion = \"0.1." + day / 3 + "\"\n");
            pgo.with("STRIDE", day < 3 ? "1" : "4")
                    .shell("date() { echo 2026-03-0" + day + "; }\n" + blocks.get(0))
                    .succeeded();
        }

        pgo.run("merge", "profiles/2026-03-02", "-o", "app.profdata").succeeded();
        assertThat(pgo.shell(blocks.get(2)).succeeded().err())
                .as("the control: a profile from before the bump")
                .contains(MISSING);
        pgo.shell("rm -r app.profdata target\n" + blocks.get(1)).succeeded();
        assertThat(pgo.shell(blocks.get(2)).succeeded().err())
                .contains("Compiling")
                .doesNotContain("warning");

        // Only the days before the bump took step's second arm, so all its counters are above zero only if they came
        // along.
        JsonNode steps = pgo.run("show", "app.profdata", "--method", "*step*", "--format", "json")
                .succeeded()
                .json()
                .get("methods");
        assertThat(steps).hasSize(1);
        assertThat(steps.get(0).get("blocks").findValuesAsText("count"))
                .hasSizeGreaterThan(1)
                .doesNotContain("0");
    }
}
