package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A made-up C program of two objects, and a GCC to build it. Its functions have each kind of value site, and arcs that
 * GCC works out as differences, so that it refuses counts that were rounded.
 */
final class GccProject {
    private static final List<String> BODIES = List.of(
            "if (n % A == 0) sink += 1; else if (n % B < mix) sink ^= n; else sink -= 2;\n  sink += n % (size + 1);",
            "if (n % A < mix) sink++; else sink *= 3;\n  memcpy(to + 1, from, n % B ? size : n % 40);",
            "for (unsigned i = 0; i < n % A; i++) {\n    if (sink % B == mix) return;\n    sink += i;\n  }",
            "if (n % A) sink = table[n % B < mix](n);\n  else if (n % B > 1 && n % 5) sink = n / size;",
            "switch (n % A) {\n  case 0: sink++;\n  case 1: sink *= 5; break;\n  case 2: if (n % B < mix) return;\n  }\n  sink += n % size;");

    private static final String COMMON = """
            #include <stdlib.h>
            #include <string.h>
            extern volatile unsigned sink, mix, size;
            extern char to[80], from[80];
            extern unsigned (*table[2])(unsigned);
            """;

    private static final String MAIN = COMMON + """
            #include <setjmp.h>
            volatile unsigned sink, mix, size;
            char to[80], from[80];
            static jmp_buf escape;
            static unsigned half(unsigned n) { return n / 2; }
            static unsigned triple(unsigned n) { return n * 3; }
            unsigned (*table[2])(unsigned) = {half, triple};
            void work(unsigned n);
            __attribute__((noinline)) static void interpret(unsigned n) {
              static void *next[] = {&&add, &&shift, &&add, &&stop};
              goto *next[n % 3];
            add:
              sink += n;
              goto *next[++n % 4];
            shift:
              if (n % 101 == 0) longjmp(escape, 1);
              goto *next[++n % 4];
            stop:;
            }
            int main(int count, char **words) {
              mix = atoi(words[2]);
              size = atoi(words[3]);
              for (volatile unsigned n = atoi(words[1]); n > 0; n--) {
                if (!setjmp(escape)) interpret(n);
                work(n);
              }
              exit(0);
            }
            """;

    private final Path folder;
    private final Path compiler;

    GccProject(Path folder, Path compiler, int functions) throws IOException {
        this.folder = folder;
        this.compiler = compiler;
        Random random = new Random(functions);
        StringBuilder work = new StringBuilder(COMMON);
        for (int i = 0; i < functions; i++) {
            String body = BODIES.get(i % BODIES.size())
                    .replace("A", Integer.toString(3 + random.nextInt(9)))
                    .replace("B", Integer.toString(7 + random.nextInt(9)));
            work.append("__attribute__((noinline)) static void f%d(unsigned n) {\n  %s\n}\n".formatted(i, body));
        }
        work.append(IntStream.range(0, functions)
                .mapToObj(i -> "  if (n %% %d == 0) f%d(n / %1$d);\n".formatted(1 + i * i % 97, i))
                .collect(Collectors.joining("", "void work(unsigned n) {\n", "}\n")));
        Files.writeString(folder.resolve("main.c"), MAIN);
        Files.writeString(folder.resolve("work.c"), work);
    }

    /** Returns the compilers that {@code PGO_TEST_GCCS} lists, or else the one on the PATH. */
    static Stream<String> compilers() {
        return Stream.of(System.getenv().getOrDefault("PGO_TEST_GCCS", "gcc").split(File.pathSeparator));
    }

    /** Returns a compiler's path, or skips the test. On macOS, gcc is clang, which has no gcov-tool. */
    static Path require(String compiler) {
        return compiler.equals("gcc") ? Tools.require("gcov-tool").resolveSibling("gcc") : Path.of(compiler);
    }

    void edit(String file, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(folder.resolve(file));
        assertThat(change.apply(before)).isNotEqualTo(before);
        Files.writeString(folder.resolve(file), change.apply(before));
    }

    void instrument() throws IOException, InterruptedException {
        Tools.run(folder, compiler, "-O2", "-fprofile-generate=raw", "-ftest-coverage", "-c", "main.c", "work.c");
        Tools.run(folder, compiler, "-fprofile-generate", "main.o", "work.o", "-o", "app");
    }

    /** Runs the instrumented program, and returns the folder that has its counts. */
    Path run(String name, int rounds, int mix, int size) throws IOException, InterruptedException {
        Tools.run(folder, folder.resolve("app"), rounds, mix, size);
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.move(folder.resolve("raw"), folder.resolve(name));
    }

    /** Returns the command that builds with a profile. It fails if any function's counts are missing or do not agree. */
    List<String> buildCommand(Object profile) {
        return List.of(compiler.toString(), "-O2", "-Werror", "-fprofile-use=" + profile, "-c", "main.c", "work.c");
    }

    /** Builds with a profile, and returns the objects' bytes. */
    List<String> build(Path profile) throws IOException, InterruptedException {
        assertThat(Tools.run(folder, buildCommand(profile).toArray())).isEmpty();
        List<String> objects = new ArrayList<>();
        for (String object : List.of("main.o", "work.o")) {
            objects.add(HexFormat.of().formatHex(Files.readAllBytes(folder.resolve(object))));
        }
        return objects;
    }

    void gcovTool(Object... arguments) throws IOException, InterruptedException {
        String tool = compiler.getFileName().toString().replaceFirst("gcc(?!.*gcc)", "gcov-tool");
        Tools.run(
                folder,
                Stream.concat(Stream.of(compiler.resolveSibling(tool)), Stream.of(arguments))
                        .toArray());
    }
}
