package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.format.model.Header;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;

/** Compares two logs of the compiler that two profiles are for. */
public final class LogComparer {
    private LogComparer() {}

    /** Reads each log, which is a file or a folder of them, twice. */
    public static Decisions compare(Join join, Path logA, Path logB) {
        Header header = join.b().header();
        return switch (header.toolchain().rules().compiler()) {
            case HOTSPOT -> new JitComparer(join, logA, logB).compare();
            case LLVM -> new BuildComparer(join, LlvmRemarks::read).compare(logA, logB);
            case GO -> new BuildComparer(join, GoRemarks::read).compare(logA, logB);
            case OTHER ->
                throw new ProfileException(
                        logA + ": no log is read for profiles of the toolchain " + header.toolchain(),
                        "Logs of clang, rustc, Go and HotSpot are. Compare these profiles without logs.");
        };
    }
}
