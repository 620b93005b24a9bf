package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the guide with real samples from perf, and has clang judge the files. */
class AutofdoIT {
    private static final String PROGRAM = """
            #include <stdlib.h>
            static volatile unsigned sink;
            static inline unsigned mix(unsigned x) {
              x ^= x >> 7;
              return x * 2654435761u + 1;
            }
            __attribute__((noinline)) void divide(unsigned x) {
              for (int i = 1; i < 40; i++) sink = x / (sink | i);
            }
            __attribute__((noinline)) void stir(unsigned x) {
              for (int i = 0; i < 40; i++) {
                x = mix(x);
                if (x % 97 == 0) sink += x;
              }
            }
            void unused(void) { sink = 0; }
            int main(void) {
              int divides = getenv("DIVIDES") != NULL;
              for (unsigned n = 0; n < 1500000; n++) {
                if (divides) divide(n);
                else stir(mix(n));
              }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aQuietDayKeepsTheFileAndClangReadsOurCopyAsTheRecording() throws IOException {
        Tools.require("perf");
        Tools.require("llvm-profgen");
        String clang = "clang() { " + Tools.require("clang") + " -Werror \"$@\"; }\n";
        Files.writeString(folder.resolve("app.c"), PROGRAM);
        Files.copy(
                Pgo.ROOT.resolve("examples/autofdo/sample.sh"),
                folder.resolve("sample.sh"),
                StandardCopyOption.COPY_ATTRIBUTES);
        Pgo pgo = new Pgo(folder);
        List<String> steps = Guide.commands("autofdo");
        pgo.shell(clang + steps.get(0) + "cp app first").succeeded();

        // Production goes on running the first build, so that only chance sets the days apart.
        String day = clang + "cp first app\n" + steps.get(1) + steps.get(2);
        pgo.shell(on(1) + day).succeeded();
        byte[] published = Files.readAllBytes(folder.resolve("app.afdo"));
        pgo.shell(on(2) + day).succeeded();
        assertThat(folder.resolve("app.afdo")).hasBinaryContent(published);
        assertThat(pgo.shell(on(2) + steps.get(3)).succeeded().out()).contains("+3", "sampling");

        pgo.with("DIVIDES", "1").shell(on(9) + day).succeeded();
        assertThat(pgo.run("show", "app.afdo", "--format", "json", "--top", 1)
                        .succeeded()
                        .json()
                        .at("/methods/0/name")
                        .asText())
                .isEqualTo("divide");

        pgo.shell(clang + """
                pgo convert profiles/2026-03-01.afdo -o kept.prof
                pgo convert kept.prof -o back.afdo
                build() { clang -O2 -gline-tables-only -ffunction-sections -c app.c -o "$@"; }
                build recorded.o -fprofile-sample-use=profiles/2026-03-01.afdo
                build back.o -fprofile-sample-use=back.afdo
                build other.o -fprofile-sample-use=app.afdo
                """).succeeded();
        assertThat(folder.resolve("back.o")).hasSameBinaryContentAs(folder.resolve("recorded.o"));
        assertThat(Files.mismatch(folder.resolve("other.o"), folder.resolve("recorded.o")))
                .as("the control: another profile gives other code")
                .isNotNegative();
    }

    private static String on(int day) {
        return "date() { echo 2026-03-0" + day + "; }\n";
    }
}
