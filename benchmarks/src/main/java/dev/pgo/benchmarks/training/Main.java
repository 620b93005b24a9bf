package dev.pgo.benchmarks.training;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Instructions;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.merge.MergeJob;
import dev.pgo.merge.MergeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Builds Lua with the training of {@code docs/guides/training.md}, weighed in several ways, and runs each build on
 * production's work with input that no profile saw. It needs clang 22, valgrind and Debian's {@code
 * librust-lua52-sys-dev}, which has Lua's source. It exits with 1 if the fitted build is over 0.5% behind.
 */
public final class Main {
    /** Lua seeds its hashes by the clock, which would change the instructions from run to run. */
    private static final String BUILD = "clang-22 -O2 '-Dluai_makeseed()=0' src/*.c -lm -o lua ";

    private final Path folder;

    private Main(Path folder) {
        this.folder = folder;
    }

    /** Prints a Markdown table. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Main lua = new Main(Workspace.scratch("training").toAbsolutePath());
        lua.shell(
                "cp -r /usr/share/cargo/registry/lua52-sys-*/lua/src \"$ROOT/examples/training/work.lua\" . && rm src/luac.c");
        lua.shell(BUILD + "-fprofile-generate");
        lua.shell("for s in $(./lua work.lua); do LLVM_PROFILE_FILE=scenarios/$s.profraw ./lua work.lua $s; done");
        lua.shell("LLVM_PROFILE_FILE=production.profraw ./lua work.lua production 2");

        System.out.println("| Training | Overlap with production | Instructions |\n|---|--:|--:|");
        double best = lua.row("Production itself", lua.job(false).input(lua.folder + "/production.profraw"), 0);
        double fitted =
                lua.row("The scenarios, fitted", lua.scenarios(false).fit(lua.folder + "/production.profraw"), best);
        lua.row("The scenarios, with equal weights", lua.scenarios(false), best);
        lua.row("The scenarios, with equal shares", lua.scenarios(true), best);
        System.out.printf(Locale.ROOT, "| None | | %.3f× |%n", lua.instructions("") / best);
        System.exit(fitted / best <= 1.005 ? 0 : 1);
    }

    private MergeJob job(boolean normalize) {
        return new MergeJob(folder.resolve("app.profdata"), new MergeOptions().normalize(normalize));
    }

    private MergeJob scenarios(boolean normalize) throws IOException {
        MergeJob job = job(normalize);
        try (Stream<Path> files = Files.list(folder.resolve("scenarios"))) {
            files.forEach(file -> job.input(file.toString()));
        }
        return job;
    }

    private double row(String title, MergeJob job, double best) throws IOException, InterruptedException {
        job.run();
        double instructions = instructions("-fprofile-use=app.profdata -Werror=backend-plugin");
        ProfileInputs files = new ProfileInputs();
        double overlap = ProfileDiff.of(
                        files.resolve(folder + "/app.profdata").get(0),
                        files.resolve(folder + "/production.profraw").get(0))
                .overlap();
        System.out.printf(
                Locale.ROOT, "| %s | %.1f%% | %.3f× |%n", title, 100 * overlap, best == 0 ? 1 : instructions / best);
        return instructions;
    }

    private double instructions(String flags) throws IOException, InterruptedException {
        shell(BUILD + flags);
        return (double) Instructions.of(
                List.of("env", "-C", folder.toString()), List.of("./lua", "work.lua", "production", "3"));
    }

    private void shell(String script) throws IOException, InterruptedException {
        Child.run(List.of(
                "env", "-C", folder.toString(), "ROOT=" + Workspace.root().toAbsolutePath(), "sh", "-ec", script));
    }
}
