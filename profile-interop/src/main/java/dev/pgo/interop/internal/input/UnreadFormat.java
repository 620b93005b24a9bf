package dev.pgo.interop.internal.input;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Head;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Files that users may take for profiles, and that pgo can name but does not read. */
enum UnreadFormat {
    // The magic is SPROF42 and a byte for the encoding, as a LEB128 number.
    LLVM_SAMPLES(
            "an LLVM sample profile (AutoFDO)",
            "Merge those with llvm-profdata merge --sample, or give a profile from -fprofile-generate.",
            "\u00ff\u00e5\u00d0\u00b1\u00f4\u00c9\u0094\u00a8S",
            "\u0084\u00e4\u00d0\u00b1\u00f4\u00c9\u0094\u00a8S",
            "\u0082\u00e4\u00d0\u00b1\u00f4\u00c9\u0094\u00a8S"),
    LLVM_MEMORY("an LLVM heap profile (MemProf)", "Give a profile from -fprofile-generate.", "\u0081rforpm\u00ff"),
    GCDA("GCC's or gcov's counts (.gcda)", "Merge those with gcov-tool.", "adcg", "gcda"),
    GCNO("gcov's notes (.gcno)", "They hold no counts: give a profile.", "oncg", "gcno"),
    GO_EDGES("the output of go tool preprofile", "Give the pprof profile that it was made from.", "GO PREPROFILE V1"),
    PERF(
            "a recording of Linux perf (perf.data)",
            "Turn it into a pprof file first, as perf_to_profile does.",
            "PERFILE2",
            "2ELIFREP");

    // NAME:TOTAL:HEAD, and then an indented LINE: COUNT.
    private static final Pattern SAMPLE_TEXT = Pattern.compile("[^\\s].*:\\d+:\\d+\\n +(\\d+(\\.\\d+)?: |!).*");

    final String description;
    private final String remedy;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final String[] magics;

    UnreadFormat(String description, String remedy, String... magics) {
        this.description = description;
        this.remedy = remedy;
        this.magics = magics;
    }

    static @Nullable UnreadFormat of(Head head) throws IOException {
        for (UnreadFormat format : values()) {
            if (head.startsWith(format.magics)) {
                return format;
            }
        }
        String[] start = head.text()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .limit(2)
                .toArray(String[]::new);
        return SAMPLE_TEXT.matcher(String.join("\n", start)).matches() ? LLVM_SAMPLES : null;
    }

    ProfileException refusal(Path file) {
        return new ProfileException(file + ": this is " + description + ", which pgo does not read", remedy);
    }
}
