package dev.pgo.benchmarks.interop;

import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code benchmarks/run interop [PAIRS]}. It needs {@code llvm-profdata-22}, {@code clang-22} and {@code go} on the
 * PATH, prints a Markdown table, and exits with 1 if a check fails.
 */
public final class Main {
    private static final int PAIRS = 100;

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String versions = Tools.versions();
        Path folder = Workspace.scratch("interop");
        List<Check> checks = new ArrayList<>();
        checks.addAll(new LlvmPairs(folder).run(args.length > 0 ? Integer.parseInt(args[0]) : PAIRS));
        checks.addAll(ClangBlend.run("-fprofile-generate", Workspace.scratch("interop/ir")));
        checks.addAll(ClangBlend.run("-fprofile-instr-generate", Workspace.scratch("interop/front-end")));
        checks.add(PprofTop.run("LLVM", folder.resolve("ir/blend.proftext")));
        checks.add(PprofTop.run("JVM", PprofTop.collect(folder)));
        System.out.println(versions + "\n\n| Check | Found | Result |\n|---|---|---|");
        for (Check check : checks) {
            System.out.println(
                    "| " + check.name() + " | " + check.found() + " | " + (check.passed() ? "pass" : "FAIL") + " |");
        }
        System.exit(checks.stream().allMatch(Check::passed) ? 0 : 1);
    }
}
