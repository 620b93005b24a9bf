package dev.pgo.benchmarks.interop;

import static dev.pgo.benchmarks.interop.Tools.CLANG;
import static dev.pgo.benchmarks.interop.Tools.PROFDATA;

import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Profiles a C program on three days, the first before an edit, and compiles it with pgo's blend of them. */
final class ClangBlend {
    private static final int DAYS = 3;

    private ClangBlend() {}

    /** Runs the checks for one of clang's ways to instrument, and leaves {@code blend.proftext} in the folder. */
    static List<Check> run(String instrumentation, Path folder) throws IOException, InterruptedException {
        Path source = folder.resolve("words.c");
        try (InputStream in = Objects.requireNonNull(ClangBlend.class.getResourceAsStream("words.c"))) {
            Files.copy(in, source);
        }
        Path program = folder.resolve("words");
        Path raw = folder.resolve("run.profraw");
        Path days = folder.resolve("days");
        for (int day = 1; day <= DAYS; day++) {
            Path text = folder.resolve(day + ".proftext");
            Tools.run(CLANG, "-O2", instrumentation, day == 1 ? "-DOLD" : "-UOLD", source, "-o", program);
            Files.deleteIfExists(raw);
            Tools.run("env", "LLVM_PROFILE_FILE=" + raw, program, 5 * day);
            Tools.run(PROFDATA, "merge", "--text", raw, "-o", text);
            Tools.run(Workspace.pgo(), "convert", text, "-o", days.resolve(day + ".prof"), "--time", "2026-03-0" + day);
        }
        Path blend = folder.resolve("blend.proftext");
        Tools.run(Workspace.pgo(), "merge", days, "--blend-days", DAYS, "-o", blend);

        Path ir = folder.resolve("words.ll");
        long stale = compile(source, folder.resolve("1.proftext"), ir);
        long warnings = compile(source, blend, ir);
        long weights = occurrences("!\"branch_weights\"", Files.readString(ir));
        return List.of(
                new Check(
                        "`clang -fprofile-use` takes a 3-day blend across an edit (`" + instrumentation + "`)",
                        warnings + " warnings, " + weights + " branch weights in the IR",
                        warnings == 0 && weights > 0),
                new Check("Control: it warns of the day before the edit", "warnings: " + stale, stale > 0));
    }

    /** Returns the number of warnings, which include those for functions that the profile lacks. */
    private static long compile(Path source, Path text, Path ir) throws IOException, InterruptedException {
        Path indexed = text.resolveSibling("use.profdata");
        String output = Tools.run(PROFDATA, "merge", text, "-o", indexed)
                + Tools.run(
                        CLANG,
                        "-O2",
                        "-Wall",
                        "-Wprofile-instr-missing",
                        "-mllvm",
                        "-pgo-warn-missing-function",
                        "-fprofile-use=" + indexed,
                        "-S",
                        "-emit-llvm",
                        source,
                        "-o",
                        ir);
        return occurrences("warning:", output);
    }

    private static long occurrences(String word, String text) {
        return Pattern.compile(word, Pattern.LITERAL).matcher(text).results().count();
    }
}
