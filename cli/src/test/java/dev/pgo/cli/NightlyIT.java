package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the guide for five nights with real compilers, on two executables and a shared library. The library is edited on
 * the third night, whose training dies at start-up.
 */
class NightlyIT {
    @TempDir
    Path folder;

    @Test
    void clangFindsEveryFunction() throws IOException {
        Pgo pgo = new Pgo(folder).with("CLANG", Tools.require("clang").toString());
        for (String program : List.of("server", "client")) {
            write(
                    program + "/util.c",
                    "static __attribute__((noinline)) int init(int n) { return n %% %s; }\nint start(int n) { return init(n); }\n"
                            .formatted(program.equals("server") ? "7 ? 1 : n" : "3"));
            write(program + "/main.c", """
                    #include <stdlib.h>
                    int start(int), step(int);
                    volatile int sink;
                    int main(void) {
                        if (getenv("CRASH")) return 1;
                        for (int n = 0; n < 100000; n++) { sink += step(start(n) + n); %s }
                    }
                    """.formatted(program.equals("server") ? "if (n % 100 == 0) sink = 0;" : ""));
        }
        String build = """
                build() {
                    $CLANG -O2 "$@" -shared -fPIC lib/util.c -o libstep.so
                    for app in server client; do $CLANG -O2 "$@" $app/*.c ./libstep.so -o $app/app; done
                }
                """;
        nights(
                pgo,
                edited -> write("lib/util.c", """
                        volatile int seen;
                        static __attribute__((noinline)) int init(int n) { if (n %% 5) seen++; %s return n; }
                        int step(int n) { return init(n) + 1; }
                        """.formatted(edited ? "if (n % 11 == 0) seen--;" : "")),
                build + "build -fprofile-generate",
                List.of("server/app", "client/app"),
                build + "build -Werror -mllvm -pgo-warn-missing-function -fprofile-use=app.profdata");
    }

    @Test
    void rustcFindsEveryFunction() throws IOException {
        Tools.require("rustc");
        for (String program : List.of("server", "client")) {
            write(program + ".rs", """
                    #[link(name = "step")]
                    extern "C" { fn step(n: u64) -> u64; }
                    fn main() {
                        if std::env::var("CRASH").is_ok() { std::process::exit(1); }
                        println!("{}", (0..100_000).map(|n| unsafe { step(n * %d) }).sum::<u64>());
                    }
                    """.formatted(program.equals("server") ? 1 : 2));
        }
        String build = """
                build() {
                    rustc -O "$@" --crate-type cdylib step.rs
                    for app in server client; do rustc -O "$@" -L . -Clink-arg=-Wl,-rpath,. $app.rs; done
                }
                """;
        nights(
                new Pgo(folder),
                edited -> write(
                        "step.rs", """
                        use std::hint::black_box;
                        #[no_mangle]
                        pub extern "C" fn step(n: u64) -> u64 { if n %% 5 == 0 { black_box(n) } %s else { black_box(1) + 1 } }
                        """.formatted(edited ? "else if n % 11 == 0 { black_box(n) * black_box(3) }" : "")),
                build + "build -Cprofile-generate",
                List.of("./server", "./client"),
                build + "build -Cllvm-args=-pgo-warn-missing-function -Cprofile-use=$PWD/app.profdata");
    }

    private void nights(Pgo pgo, Consumer<Boolean> library, String instrument, List<String> programs, String optimise)
            throws IOException {
        List<String> guide = Guide.commands("clang-rust");
        String variable = guide.get(0).lines().toList().get(1).replace("./app-instrumented", "");
        String publish = guide.get(2);
        byte[] published = null;
        for (int day = 1; day <= 5; day++) {
            library.accept(day >= 3);
            if (day == 1 || day == 3) {
                pgo.shell(instrument).succeeded();
            }
            for (String program : programs) {
                pgo.shell(
                        "date() { echo 2026-03-0" + day + "; }\n" + (day == 3 ? "CRASH=1 " : "") + variable + program);
            }

            Pgo.Result night = pgo.shell(publish);

            byte[] now = Files.readAllBytes(folder.resolve("app.profdata"));
            assertThat(night.status()).as(night.err()).isEqualTo(day == 3 ? 2 : 0);
            assertThat(Arrays.equals(now, published))
                    .as("unchanged on day %d", day)
                    .isEqualTo(day != 1 && day != 4);
            published = now;
        }
        assertThat(pgo.shell(optimise).succeeded().err()).isEmpty();
        library.accept(false);
        assertThat(pgo.shell(optimise).err())
                .as("the control: the code before the edit")
                .contains("hash mismatch");
    }

    private void write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
