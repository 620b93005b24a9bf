package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The new profile saw another target at the call that the benchmark makes, so the real compiler guards the wrong one. */
class SwingGuideIT {
    @TempDir
    Path folder;

    private Pgo withCompiler(String name) throws IOException {
        Tools.require("valgrind");
        Path bin = Tools.require(name).toRealPath().getParent();
        Pgo pgo = new Pgo(folder).with("PATH", bin + ":" + Pgo.ROOT + ":" + System.getenv("PATH"));
        pgo.with("FROM", Pgo.ROOT.resolve("cli/src/test/resources/swing").toString())
                .shell("cp \"$FROM\"/* .")
                .succeeded();
        return pgo;
    }

    private static double instructions(Pgo pgo, String profile) {
        String line = pgo.shell("./count.sh " + profile).succeeded().out();
        return Double.parseDouble(line.substring(line.lastIndexOf(' ')).replace(",", ""));
    }

    @Test
    void theGuideFindsTheFunctionUnderClang() throws IOException {
        Pgo pgo = withCompiler("clang");
        pgo.shell("""
                clang -O2 -fprofile-generate app.c -o app
                LLVM_PROFILE_FILE=old.profraw ./app 900000 1000 500 && pgo convert old.profraw -o old.profdata
                LLVM_PROFILE_FILE=new.profraw ./app 1000 900000 700 && pgo convert new.profraw -o new.profdata
                """).succeeded();

        List<String> said = Guide.commands("swing").stream()
                .map(block -> pgo.shell(block).succeeded().out())
                .toList();

        assertThat(said.get(1)).contains("fold", "multiply");
        assertThat(said.get(2)).startsWith("The difference comes from the profile of fold.");
        double good = instructions(pgo, "old.profdata");
        assertThat(instructions(pgo, "new.profdata")).isGreaterThan(1.1 * good);
        assertThat(instructions(pgo, "fixed.profdata")).isCloseTo(good, withinPercentage(0.1));
    }

    @Test
    void theSameRunsUnderGo() throws IOException {
        Pgo pgo = withCompiler("go");
        // -pgo would also compile the standard library anew in each step. This flag is cached by its path, not its
        // content.
        Files.writeString(folder.resolve("count.sh"), """
                #!/bin/sh -e
                cp "$1" $$.pgo
                go build -gcflags=-pgoprofile="$PWD/$$.pgo" -o app app.go
                export GODEBUG=asyncpreemptoff=1 GOMAXPROCS=1
                valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null ./app 2>&1 | grep refs
                """);
        pgo.shell("chmod +x count.sh; go build -o app app.go; ./app old.pgo square; ./app new.pgo circle")
                .succeeded();

        JsonNode report = pgo.shell(
                        "pgo bisect old.pgo new.pgo --measure --repaired fixed.pgo --format json -- ./count.sh {}")
                .succeeded()
                .json();

        assertThat(report.get("culprits").findValuesAsText("name")).containsExactly("main.total");
        double good = instructions(pgo, "old.pgo");
        assertThat(instructions(pgo, "new.pgo")).isGreaterThan(1.1 * good);
        assertThat(instructions(pgo, "fixed.pgo")).isCloseTo(good, withinPercentage(2));
    }
}
