package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.testing.Slow;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes each compiler take a decision two ways, and finds it in its logs and in the model. */
class DecisionsIT {
    private static final String C = """
            #include <stdlib.h>
            #include <string.h>
            static long up(long x) { return x * 3 + 1; }
            static long down(long x) { return x / 2; }
            long (*volatile step)(long);
            volatile long size;
            char from[128], to[128];
            __attribute__((noinline)) long apply(long x) { return step(x) + 1; }
            __attribute__((noinline)) void copy(void) { memcpy(to, from, size); }
            __attribute__((noinline)) long pick(long i, int odds) { return i % 100 < odds ? rand() : labs(random()); }
            int main(int count, char **words) {
              int odds = atoi(words[1]);
              step = odds > 50 ? up : down;
              size = odds > 50 ? 8 : 64;
              long sum = 0;
              for (long i = 0; i < 100000; i++) { sum += apply(i) + pick(i, odds); copy(); }
              return sum == 0;
            }
            """;

    private static final String RUST = """
            fn up(x: u64) -> u64 { x * 3 + 1 }
            fn down(x: u64) -> u64 { x / 2 }
            #[inline(never)]
            fn apply(step: fn(u64) -> u64) -> u64 {
                let mut sum = 0;
                for i in 0..100_000 { sum += std::hint::black_box(step)(i); }
                sum
            }
            fn main() { println!("{}", apply(if std::env::args().any(|word| word == "a") { up } else { down })); }
            """;

    private static final String GO = """
            package main

            import (
                "os"
                "runtime/pprof"
                "syscall"
            )

            type Shape interface{ Area(x int) int }
            type Square struct{}
            type Circle struct{}

            func (*Square) Area(x int) int { for i := 0; i < 300; i++ { x = x*31 + i }; return x }
            func (*Circle) Area(x int) int { for i := 0; i < 300; i++ { x = x*37 ^ i }; return x }

            func total(shape Shape) (sum int) {
                var used syscall.Rusage
                for used.Utime.Nano() < 7e8 {
                    for i := 0; i < 20000; i++ {
                        sum += shape.Area(i)
                    }
                    syscall.Getrusage(syscall.RUSAGE_SELF, &used)
                }
                return
            }

            func main() {
                file, _ := os.Create(os.Args[1] + ".pprof")
                pprof.StartCPUProfile(file)
                println(total(map[string]Shape{"a": &Square{}, "b": &Circle{}}[os.Args[1]]))
                pprof.StopCPUProfile()
            }
            """;

    private static final String JAVA = """
            public class App {
                interface Shape { int area(); }
                static class Square implements Shape { public int area() { return 4; } }
                static class Circle implements Shape { public int area() { return 3; } }
                static class Star implements Shape { public int area() { return 5; } }
                static int measure(Shape shape) {
                    return shape.area();
                }
                static int sign(int x) { return x < 0 ? -1 : 1; }
                public static void main(String[] args) {
                    Shape[] shapes = {new Square(), new Circle(), new Star()};
                    int kinds = Integer.parseInt(args[0]), sum = 0;
                    for (int i = 0; i < 300_000; i++) {
                        sum += measure(shapes[i % kinds]) + sign(kinds > 1 ? 200_000 - i : i);
                    }
                }
            }
            """;

    @TempDir
    private Path folder;

    private Pgo pgo;

    @BeforeEach
    void start() {
        pgo = new Pgo(folder);
    }

    private JsonNode diff(String ending) {
        return pgo.run("diff", "a" + ending, "b" + ending, "--decisions", "a.log", "b.log", "--format", "json")
                .succeeded()
                .json();
    }

    private static List<String> rows(JsonNode list, String... fields) {
        List<String> rows = new ArrayList<>();
        for (JsonNode item : list) {
            rows.add(String.join(
                    " ",
                    List.of(fields).stream()
                            .map(field -> item.get(field).asText())
                            .toList()));
        }
        return rows;
    }

    @Test
    void clang() throws Exception {
        Path clang = Tools.require("clang");
        Files.writeString(folder.resolve("app.c"), C);
        Tools.run(folder, clang, "-O2", "-fprofile-generate", "app.c", "-o", "app");
        for (String side : List.of("a", "b")) {
            Tools.run(folder, "env", "LLVM_PROFILE_FILE=" + side + ".profraw", "./app", side.equals("a") ? 90 : 10);
            Tools.run(folder, Tools.require("llvm-profdata"), "merge", side + ".profraw", "-o", side + ".profdata");
            String use = "-fprofile-use=" + side + ".profdata";
            Tools.run(folder, clang, "-O2", "-c", "app.c", use, "-foptimization-record-file=" + side + ".log");
        }
        JsonNode diff = diff(".profdata");

        assertThat(rows(diff.get("observed"), "kind", "method", "callee", "line", "timesA", "timesB"))
                .contains(
                        "promote apply app.c;up 8 1 0",
                        "promote apply app.c;down 8 0 1",
                        "inline apply app.c;down 8 0 1");
        assertThat(rows(diff.get("flips"), "kind", "method", "thin"))
                .contains("receiver apply false", "value copy false", "branch pick false");
        assertThat(pgo.run("diff", "a.profdata", "b.profdata", "--decisions", "a.log", "b.log", "--fail-on", "flips")
                        .exited(1)
                        .out())
                .contains("by the compiler's logs", "100000 out of 100000", "pgo bisect");
        pgo.run("diff", "a.profdata", "b.profdata", "--fail-on", "flips").exited(1);
        pgo.run("diff", "a.profdata", "b.profdata", "--decisions", "a.log", "a.log", "--fail-on", "flips")
                .succeeded();
        pgo.run("diff", "a.profdata", "b.profdata", "--decisions", "a.log", "app.c")
                .refused("app.c", "-fsave-optimization-record");
    }

    @Test
    void rustc() throws Exception {
        Path rustc = Tools.require("rustc");
        Files.writeString(folder.resolve("app.rs"), RUST);
        Tools.run(folder, rustc, "-O", "-Cprofile-generate=.", "app.rs");
        for (String side : List.of("a", "b")) {
            Tools.run(folder, "env", "LLVM_PROFILE_FILE=" + side + ".profraw", "./app", side);
            pgo.run("convert", side + ".profraw", "-o", side + ".profdata").succeeded();
            String use = "-Cprofile-use=" + folder.resolve(side + ".profdata");
            String log = Tools.run(folder, rustc, "-O", use, "-Cremark=all", "-Cdebuginfo=1", "--emit=obj", "app.rs");
            Files.writeString(folder.resolve(side + ".log"), log);
        }

        assertThat(rows(diff(".profdata").get("observed"), "kind", "method", "callee", "timesA", "timesB"))
                .anyMatch(row -> row.matches("promote \\S*5apply\\S* \\S*2up\\S* 1 0"))
                .anyMatch(row -> row.matches("promote \\S*5apply\\S* \\S*4down\\S* 0 1"));
    }

    @Test
    void go() throws Exception {
        Path go = Tools.require("go");
        Files.writeString(folder.resolve("main.go"), GO);
        Tools.run(folder, go, "build", "-o", "app", "main.go");
        for (String side : List.of("a", "b")) {
            Tools.run(folder, "./app", side);
            // The flag reaches only this package, which spares two builds of the standard library.
            String flags = "-gcflags=-m -d=pgodebug=1 -pgoprofile=" + folder.resolve(side + ".pprof");
            Files.writeString(folder.resolve(side + ".log"), Tools.run(folder, go, "build", flags, "main.go"));
        }
        JsonNode diff = diff(".pprof");

        assertThat(rows(diff.get("observed"), "kind", "method", "callee", "timesA", "timesB", "cold"))
                .contains(
                        "devirtualize main.total main.(*Square).Area 1 0 false",
                        "devirtualize main.total main.(*Circle).Area 0 1 false");
        assertThat(rows(diff.get("flips"), "kind", "method", "thin")).contains("receiver main.total false");
        pgo.run("diff", "a.pprof", "b.pprof", "--decisions", "main.go", "b.log").refused("main.go", "pgodebug=1");
    }

    @Test
    @Slow
    void hotSpot() throws Exception {
        Files.writeString(folder.resolve("App.java"), JAVA);
        Tools.run(folder, Path.of(Pgo.JAVA).resolveSibling("javac"), "App.java");
        String record = "-XX:StartFlightRecording:filename=";
        for (String side : List.of("a", "b")) {
            int kinds = side.equals("a") ? 1 : 3;
            pgo.run("collect", "-o", side + ".prof", "--", Pgo.JAVA, "App", kinds)
                    .succeeded();
            String events = ".log,+jdk.CompilerInlining#enabled=true,+jdk.Compilation#threshold=0ms";
            Tools.run(folder, Pgo.JAVA, "-Xbatch", record + side + events, "App", kinds);
        }
        JsonNode diff = diff(".prof");

        assertThat(rows(diff.get("observed"), "kind", "method", "callee", "line", "timesA", "timesB"))
                .contains("devirtualize App.measure(LApp$Shape;)I App$Square.area()I 7 1 0");
        assertThat(rows(diff.get("observed"), "kind", "method", "timesA")).contains("deoptimization App.sign(I)I 0");
        assertThat(rows(diff.get("tiers"), "method", "a", "b")).contains("App.measure(LApp$Shape;)I 4 4");
        assertThat(rows(diff.get("flips"), "kind", "line", "thin")).contains("receiver 7 false", "neverTaken 9 false");

        Tools.run(folder, Pgo.JAVA, record + "plain.jfr", "App", 1);
        pgo.run("diff", "a.prof", "b.prof", "--decisions", "plain.jfr", "b.log")
                .refused("plain.jfr", "+jdk.CompilerInlining#enabled=true");
        pgo.run("diff", "a.prof", "b.prof", "--decisions", "App.java", "b.log").refused("App.java", "JFR");
    }

    @Test
    @Slow
    void aLogMayBeLargerThanTheHeapAndDifferEverywhere() throws IOException {
        Files.writeString(folder.resolve("a.proftext"), ":ir\nhot\n1\n1\n1000\n");
        Files.writeString(folder.resolve("b.proftext"), ":ir\nhot\n1\n1\n2000\n");
        int calls = 100_000;
        for (String side : List.of("a", "b")) {
            try (Writer log = Files.newBufferedWriter(folder.resolve(side + ".log"))) {
                for (int i = 0; i < calls; i++) {
                    log.write("x.c:" + i + ":1: remark: '" + side + i + "' inlined into '"
                            + (i == 777 ? "hot" : "f" + i) + "' with (cost=5, threshold=225) at callsite "
                            + "outer:1:1 @ ".repeat(50) + "f:1:1;\n");
                }
            }
        }
        JsonNode diff = pgo.with("PGO_OPTS", "-Xmx48m")
                .run("diff", "a.proftext", "b.proftext", "--decisions", "a.log", "b.log", "--format", "json")
                .succeeded()
                .json();

        assertThat(diff.get("observed").size() + diff.get("observedLeftOut").asInt())
                .isEqualTo(2 * calls);
        assertThat(rows(diff.get("observed"), "method", "callee").subList(0, 2))
                .containsExactlyInAnyOrder("hot a777", "hot b777");
    }
}
