package dev.pgo.benchmarks.fleet;

import java.io.IOException;
import java.util.List;

/**
 * {@code benchmarks/run fleet [llvm|profdata|profraw|scale|browser|gmock|real|fit|startup]...}: all parts unless some are named. It needs {@code
 * llvm-profdata-22}, {@code clang++-22} and GNU {@code time} on the path, and exits with 1 if a target is missed.
 */
public final class Main {
    private static final List<String> PARTS =
            List.of("llvm", "profdata", "profraw", "scale", "browser", "gmock", "real", "fit", "startup");

    private Main() {}

    /** Prints a Markdown table. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (!PARTS.containsAll(List.of(args))) {
            System.err.println("Usage: benchmarks/run fleet [" + String.join("|", PARTS) + "]...");
            System.exit(2);
        }
        Results results = new Results();
        for (String part : args.length == 0 ? PARTS : List.of(args)) {
            switch (part) {
                case "llvm" -> BesideLlvm.compare(results);
                case "profdata" -> LlvmFiles.indexed(results);
                case "profraw" -> LlvmFiles.raw(results);
                case "scale" -> BesideLlvm.scale(results);
                case "browser" -> Browser.generated(results);
                case "gmock" -> Browser.real(results);
                case "real" -> RealFleet.measure(results);
                case "fit" -> ManyScenarios.measure(results);
                default -> Startup.measure(results);
            }
        }
        System.exit(results.missed() ? 1 : 0);
    }
}
