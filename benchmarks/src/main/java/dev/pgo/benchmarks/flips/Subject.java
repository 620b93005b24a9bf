package dev.pgo.benchmarks.flips;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A program and its inputs. Each input leaves N.profile and the compiler's N.log in the program's folder. */
enum Subject {
    IMAGES("clang", "60 40 5 5 10 2", "3 5 60 60 10 30", "5 60 5 20 60 5"),
    DOCUMENTS("clang", "400 20 20 20 20 20", "20 400 300 20 20 20", "20 20 20 300 300 400"),
    LOGS("go", "12000 12000 3000 600 600 600", "600 600 12000 24000 600 600", "600 600 600 600 24000 9000"),
    H2("hotspot", "int", "varchar(9)", "numeric(9, 2)"),
    RHINO("hotspot", "i / 4", "'k' + i", "new Number(i)");

    final String compiler;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    final List<String> inputs;

    Subject(String compiler, String... inputs) {
        this.compiler = compiler;
        this.inputs = List.of(inputs);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    void record(Path folder) throws IOException, InterruptedException {
        switch (this) {
            case IMAGES -> recordClang(folder, "clang-22", "images.c");
            case DOCUMENTS -> recordClang(folder, "clang++-22", "documents.cpp");
            case LOGS -> recordGo(folder);
            case H2, RHINO -> recordHotSpot(folder);
        }
    }

    private void recordClang(Path folder, String clang, String source) throws IOException, InterruptedException {
        copy(source, folder);
        shell(folder, clang + " -O2 -fprofile-generate " + source + " -o program -lm");
        for (int i = 0; i < inputs.size(); i++) {
            shell(folder, "LLVM_PROFILE_FILE=run.profraw ./program " + i + " " + inputs.get(i));
            shell(folder, "llvm-profdata-22 merge run.profraw -o " + i + ".profile");
            shell(
                    folder,
                    clang + " -O2 -c " + source + " -fprofile-use=" + i + ".profile -mllvm -pgo-emit-branch-prob"
                            + " -foptimization-record-passes='^inline$|pgo-' -foptimization-record-file=" + i + ".log");
        }
    }

    private void recordGo(Path folder) throws IOException, InterruptedException {
        copy("logs.go", folder);
        shell(folder, "go build -o program logs.go");
        for (int i = 0; i < inputs.size(); i++) {
            shell(folder, "PROFILE=" + i + ".profile ./program " + i + " " + inputs.get(i));
            shell(folder, "go build -pgo=" + i + ".profile -gcflags='all=-m -d=pgodebug=1' logs.go 2> " + i + ".log");
        }
    }

    /** With -Xbatch the program waits for each compilation, so the log does not follow the machine's load. */
    private void recordHotSpot(Path folder) throws IOException, InterruptedException {
        for (int i = 0; i < inputs.size(); i++) {
            List<String> program =
                    List.of("-cp", System.getProperty("java.class.path"), Jobs.class.getName(), label(), inputs.get(i));
            String profile = folder.resolve(i + ".prof").toString();
            run(List.of(Workspace.pgo(), "collect", "-o", profile, "--", Workspace.java()), program);
            Files.move(Path.of(profile), folder.resolve(i + ".profile"));
            String recording = "-XX:StartFlightRecording:filename=" + folder.resolve(i + ".log")
                    + ",+jdk.CompilerInlining#enabled=true,+jdk.Compilation#threshold=0ms";
            run(List.of(Workspace.java(), "-Xbatch", recording), program);
        }
    }

    private static void copy(String source, Path folder) throws IOException {
        try (InputStream in = Subject.class.getResourceAsStream("/dev/pgo/benchmarks/churn/" + source)) {
            Files.copy(Objects.requireNonNull(in), folder.resolve(source));
        }
    }

    static void shell(Path folder, String command) throws IOException, InterruptedException {
        Child.run(List.of("env", "-C", folder.toString(), "sh", "-c", command));
    }

    private static void run(List<String> start, List<String> rest) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(start);
        words.addAll(rest);
        Child.run(words);
    }
}
