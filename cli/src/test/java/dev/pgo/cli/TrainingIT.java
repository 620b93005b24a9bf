package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code pgo merge --fit} as users run it. */
class TrainingIT {
    @TempDir
    Path folder;

    @Test
    void theGuideFindsProductionsScenariosInLua() throws Exception {
        String clang = "clang() { " + Tools.require("clang") + " -Werror=backend-plugin \"$@\"; }\n";
        Pgo pgo = new Pgo(folder);
        if (pgo.shell("ls -d /usr/share/cargo/registry/lua52-sys-*").status() != 0) {
            Tools.missing("librust-lua52-sys-dev is not installed");
        }
        Files.copy(Pgo.ROOT.resolve("examples/training/work.lua"), folder.resolve("work.lua"));

        String account = pgo.shell(clang + String.join("", Guide.commands("training")))
                .succeeded()
                .out();

        JsonNode fit = pgo.shell(
                        "pgo merge scenarios/* --fit production.profraw --code ir -o again.profdata --format json")
                .succeeded()
                .json()
                .get("fit");
        assertThat(fit.at("/fewest/weights").findValuesAsText("input"))
                .containsExactly("scenarios/patterns.profraw", "scenarios/maps.profraw", "scenarios/objects.profraw");
        assertThat(fit.get("untrained").findValuesAsText("name")).anyMatch(name -> name.endsWith("b_xor"));
        assertThat(account).contains("lbitlib.c:");
        assertThat(fit.get("overlap").asDouble())
                .isGreaterThan(fit.get("plainOverlap").asDouble() + 0.4);
        String judged =
                Tools.run(folder, Tools.require("llvm-profdata"), "overlap", "app.profdata", "production.profraw");
        assertThat(Double.parseDouble(judged.replaceFirst("(?s).*?Edge profile overlap: ([\\d.]+)%.*", "$1")))
                .isCloseTo(100 * fit.get("overlap").asDouble(), within(0.001));
    }

    @Test
    void thePrintedOptionsRepeatTheSumAndEveryFormatHasTheAccount() throws IOException {
        Pgo pgo = new Pgo(folder);
        save("scenarios/it's <b>/1.proftext", 600, 0, 0);
        save("scenarios/it's <b>/2.proftext", 0, 200, 0);
        save("scenarios/batch.proftext", 0, 0, 9000);
        save("target.proftext", 45, 15, 40);
        String merge = "pgo merge scenarios/* --fit target.proftext -o app.proftext ";

        String text = pgo.shell(merge).succeeded().out();
        String options = text.lines()
                .filter(line -> line.contains("--weight"))
                .findFirst()
                .orElseThrow();
        pgo.shell("pgo merge -o by-hand.proftext " + options).succeeded();

        assertThat(folder.resolve("by-hand.proftext")).hasSameBinaryContentAs(folder.resolve("app.proftext"));
        assertThat(text).contains("48.2%", "60.0%", "40.0%");
        for (String report : List.of("fit.md", "fit.html")) {
            pgo.shell(merge + "--hold app.proftext --report " + report).succeeded();
            assertThat(folder.resolve(report)).content().contains("48.2%", "Nothing to update");
        }
        assertThat(folder.resolve("fit.html")).content().doesNotContain("it's <b>");
    }

    @Test
    void aFitThatIsRefusedChangesNoFile() throws IOException {
        Pgo pgo = new Pgo(folder);
        save("a.proftext", 5, 0);
        save("target.proftext", 1, 1);
        save("foreign.proftext", 0, 7);
        String target = Files.readString(folder.resolve("target.proftext"));

        pgo.run("merge", "a.proftext", "--fit", "foreign.proftext", "-o", "app.proftext")
                .refused("shares no counts");
        pgo.run("merge", "a.proftext", "--fit", "missing", "-o", "app.proftext").refused("missing");
        pgo.run("merge", "a.proftext", "--fit", "target.proftext", "-o", "target.proftext")
                .refused("place of the target");

        assertThat(folder.resolve("app.proftext")).doesNotExist();
        assertThat(folder.resolve("target.proftext")).hasContent(target);
    }

    private void save(String name, long... counts) throws IOException {
        StringBuilder text = new StringBuilder(":ir\n");
        for (int i = 0; i < counts.length; i++) {
            text.append("f" + i + "\n1\n1\n" + counts[i] + "\n\n");
        }
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
