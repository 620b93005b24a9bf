package dev.pgo.benchmarks.stale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One release of a program, in a folder that keeps all that was built of it.
 *
 * @param compile a shell command that takes options after it
 * @param run what follows the binary, before the seed and the mix
 */
record Release(String name, Path folder, boolean rust, String compile, String run) {
    private static final int TRAINING_SEED = 1;
    private static final int MEASURING_SEED = 2;

    /**
     * A build with a profile.
     *
     * @param log what the compiler printed, with the counts that it derived
     * @param ir the IR just after it read the profile
     */
    record Optimised(Path folder, Path log, Path ir) {
        long mismatches() throws IOException {
            return Files.readAllLines(log).stream()
                    .filter(line -> line.contains("hash mismatch") || line.contains("nconsistent number"))
                    .count();
        }
    }

    /** Takes the unpacked sources. */
    static Release lua(Path sources) throws IOException, InterruptedException {
        String compile = "clang-22 -O2 -DLUA_USE_POSIX '-Dluai_makeseed(L)=0' $(ls *.c | grep -v luac.c) -lm";
        Release release = in(String.valueOf(sources.getFileName()), false, compile, "work.lua");
        release.shell("cp '" + sources.toAbsolutePath() + "'/src/*.[ch] .");
        Files.writeString(release.folder.resolve("work.lua"), resource("work.lua"));
        return release;
    }

    static Release json(String version) throws IOException, InterruptedException {
        Release release = in("json-" + version, false, "clang++-22 -O2 -DNDEBUG -Ilibrary/include work.cpp", "");
        release.once(
                "library", "micromamba create -q -y -p ./library -c conda-forge --no-deps nlohmann_json=" + version);
        Files.writeString(release.folder.resolve("work.cpp"), resource("work.cpp"));
        return release;
    }

    /** The two versions differ in their metadata too, as a crate's versions do, which changes every symbol. */
    static Release rust(String version) throws IOException {
        String other = version.equals("old") ? "// new" : "// old";
        Release release = in(
                "rust-" + version,
                true,
                "RUSTC_BOOTSTRAP=1 rustc -Zfewer-names=no -Zunstable-options -Csymbol-mangling-version=legacy -O -Ccodegen-units=1 -Cmetadata="
                        + version + " work.rs",
                "");
        Files.writeString(
                release.folder.resolve("work.rs"),
                resource("work.rs")
                        .lines()
                        .filter(line -> !line.endsWith(other))
                        .collect(Collectors.joining("\n")));
        return release;
    }

    private static Release in(String name, boolean rust, String compile, String run) throws IOException {
        Path folder = Workspace.root().resolve("benchmarks/target/stale").resolve(name);
        return new Release(name, Files.createDirectories(folder).toAbsolutePath(), rust, compile, run);
    }

    /** Returns the folder of the instrumented IR. */
    Path ir() throws IOException, InterruptedException {
        String generate = rust ? " -Cprofile-generate=." : " -fprofile-generate";
        once(
                "counting",
                "rm -rf ir; " + compile + generate + options("-print-before=instrprof", "-ir-dump-directory=ir")
                        + " -o counting");
        return folder.resolve("ir");
    }

    /** Returns the raw profile of one of the two mixes of work. */
    Path train(int mix) throws IOException, InterruptedException {
        ir();
        String file = "mix" + mix + ".profraw";
        once(file, "LLVM_PROFILE_FILE=" + file + " ./counting " + run + " " + TRAINING_SEED + " " + mix);
        return folder.resolve(file);
    }

    Optimised build(Path profile) throws IOException, InterruptedException {
        String out = "use-" + UUID.nameUUIDFromBytes(Files.readAllBytes(profile));
        String use = (rust ? " -Cprofile-use='" : " -Wbackend-plugin -fprofile-use='") + profile + "'";
        String dumps =
                options("-pgo-view-raw-counts=text", "-print-after=pgo-instr-use", "-ir-dump-directory=" + out + "/ir");
        once(
                out + "/app",
                "rm -rf " + out + "; mkdir " + out + "; " + compile + use + dumps + " -o " + out + "/app 2> " + out
                        + "/log");
        Path built = folder.resolve(out);
        return new Optimised(built, built.resolve("log"), built.resolve("ir"));
    }

    /** Returns the instructions that a build executes for the first mix, on other input than the training's. */
    long instructions(Optimised build) throws IOException, InterruptedException {
        Path count = build.folder.resolve("instructions");
        once(
                count.toString(),
                "cp " + build.folder.getFileName()
                        + "/app app && strip app && valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file='"
                        + count + "' ./app " + run + " " + MEASURING_SEED + " 1");
        Matcher summary = Pattern.compile("summary: (\\d+)").matcher(Files.readString(count));
        if (!summary.find()) {
            throw new IOException(count + " has no summary");
        }
        return Long.parseLong(summary.group(1));
    }

    /** Blocks keep their names, so that the benchmark can find them again in what the compiler prints. */
    private String options(String... ofLlvm) {
        return (rust ? " -Cdebuginfo=line-tables-only" : " -gline-tables-only -fno-discard-value-names")
                + (rust ? " -Cllvm-args=" : " -mllvm ")
                + String.join(rust ? " -Cllvm-args=" : " -mllvm ", ofLlvm);
    }

    private void once(String result, String command) throws IOException, InterruptedException {
        if (!Files.exists(folder.resolve(result))) {
            shell(command);
        }
    }

    private void shell(String command) throws IOException, InterruptedException {
        Child.run(List.of("sh", "-c", "cd \"$0\" && { " + command + "; }", folder.toString()));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Release.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
