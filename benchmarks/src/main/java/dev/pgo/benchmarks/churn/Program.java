package dev.pgo.benchmarks.churn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Instructions;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program, and how its compiler builds it, profiles it and takes a profile back. */
enum Program {
    IMAGES("images.c", "clang-22", 30),
    DOCUMENTS("documents.cpp", "clang++-22", 150),
    LOGS("logs.go", "go", 1300),
    GCC("images.c", "gcc", 30),
    AUTOFDO("images.c", "clang-22", 120);

    /** With one thread and no preemption by signal, Go's samples and instructions do not follow the machine's load. */
    private static final List<String> CALM = List.of("env", "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1");

    /** Samples find their code by its lines. Debian's valgrind does not read clang's DWARF 5. */
    private static final String LINES = "-gdwarf-4";

    /** How many jobs one unit of a day's mix stands for. */
    final int jobs;

    private final String file;
    private final String compiler;

    Program(String file, String compiler, int jobs) {
        this.file = file;
        this.compiler = compiler;
        this.jobs = jobs;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isGo() {
        return this == LOGS;
    }

    /** Returns the ending of a run's profile. GCC's is a folder, and has none. */
    String rawEnding() {
        return isGo() ? ".pprof" : this == GCC ? "" : this == AUTOFDO ? ".afdo" : ".profraw";
    }

    /** Returns the ending of the profile that the compiler takes. */
    String ending() {
        return isGo() ? ".pgo" : this == GCC || this == AUTOFDO ? rawEnding() : ".profdata";
    }

    String source(boolean edited) throws IOException {
        try (InputStream in = Objects.requireNonNull(Program.class.getResourceAsStream(file))) {
            String text = new String(in.readAllBytes(), UTF_8);
            return text.replaceAll(edited ? "(?m)^//\\+" : "(?m)^//\\+.*\\n", "");
        }
    }

    /** Builds the program that takes profiles. */
    void buildForProfiling(boolean edited, Path binary) throws IOException, InterruptedException {
        if (this == GCC) {
            Path object = binary.resolveSibling(binary.getFileName() + ".o");
            compile(edited, object, "-fprofile-generate=%q{PROFILE}", "-c");
            Child.run(List.of(compiler, "-fprofile-generate", object.toString(), "-o", binary.toString(), "-lm"));
        } else if (this == AUTOFDO) {
            compile(edited, binary, LINES, "-fdebug-info-for-profiling", "-no-pie");
        } else {
            compile(edited, binary, isGo() ? "-pgo=off" : "-fprofile-generate");
        }
    }

    /** Builds the optimised program, and returns the file that has its functions' code. */
    Path build(boolean edited, @Nullable Path profile, Path binary) throws IOException, InterruptedException {
        if (isGo()) {
            String use = "-pgo=" + (profile == null ? "off" : profile.toAbsolutePath());
            compile(edited, binary, use, "-gcflags=all=-dwarf=false", "-ldflags=-w");
            return binary;
        }
        Path object = binary.resolveSibling(binary.getFileName() + ".o");
        String option = this == AUTOFDO ? "-fprofile-sample-use=" : "-fprofile-use=";
        String use = profile == null ? "-fno-profile-use" : option + profile.toAbsolutePath();
        String more = this == GCC ? "-Werror=missing-profile" : this == AUTOFDO ? LINES : "-Werror=backend-plugin";
        compile(edited, object, use, more, "-ffunction-sections", "-fdata-sections", "-c");
        Child.run(List.of(compiler, object.toString(), "-o", binary.toString(), "-lm"));
        return object;
    }

    void profile(Path binary, List<String> mix, Path profile) throws IOException, InterruptedException {
        List<String> run = this == AUTOFDO
                ? List.of(
                        Workspace.root().resolve("examples/autofdo/sample.sh").toString(),
                        profile.toString(),
                        binary.toString())
                : List.of("LLVM_PROFILE_FILE=" + profile, "PROFILE=" + profile, binary.toString());
        Child.run(words(CALM, run, mix));
    }

    /** Returns how many instructions a run executes. */
    long instructions(Path binary, List<String> mix) throws IOException, InterruptedException {
        return Instructions.of(
                words(CALM, List.of("GOGC=off"), List.of()), words(List.of(binary.toString()), mix, List.of()));
    }

    /** The source and the output have one name in every build, since a static function's identity includes them. */
    private void compile(boolean edited, Path output, String... flags) throws IOException, InterruptedException {
        Path folder = Workspace.scratch("churn-" + label()).toAbsolutePath();
        Files.writeString(folder.resolve(file), source(edited));
        List<String> start = isGo()
                ? List.of(
                        "env",
                        "-C",
                        folder.toString(),
                        "GOCACHE=" + folder.resolve("cache"),
                        "GOGC=800",
                        compiler,
                        "build")
                : List.of("env", "-C", folder.toString(), compiler, "-O2");
        List<String> end = new ArrayList<>(List.of("-o", "output", file));
        if (!isGo() && !List.of(flags).contains("-c")) {
            end.add("-lm");
        }
        Child.run(words(start, List.of(flags), end));
        Files.move(folder.resolve("output"), output, StandardCopyOption.REPLACE_EXISTING);
    }

    private static List<String> words(List<String> first, List<String> second, List<String> third) {
        List<String> words = new ArrayList<>(first);
        words.addAll(second);
        words.addAll(third);
        return words;
    }
}
