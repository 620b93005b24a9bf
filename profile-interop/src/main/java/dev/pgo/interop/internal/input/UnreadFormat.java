package dev.pgo.interop.internal.input;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.Head;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Files that users may take for profiles, and that pgo can name but does not read. */
enum UnreadFormat {
    LLVM_MEMORY("an LLVM heap profile (MemProf)", "Give a profile from -fprofile-generate.", "\u0081rforpm\u00ff"),
    GCNO("gcov's notes (.gcno)", "They hold no counts: give a profile, and these with --code.", "oncg", "gcno"),
    GIT_LFS("a Git LFS pointer", "Fetch the profile that it stands for with git lfs pull.", "version https://git-lfs"),
    GO_EDGES("the output of go tool preprofile", "Give the pprof profile that it was made from.", "GO PREPROFILE V1"),
    PERF(
            "a recording of Linux perf (perf.data)",
            "Turn it into a pprof file first, as perf_to_profile does.",
            "PERFILE2",
            "2ELIFREP");

    final String description;
    private final String remedy;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final String[] magics;

    UnreadFormat(String description, String remedy, String... magics) {
        this.description = description;
        this.remedy = remedy;
        this.magics = magics;
    }

    static @Nullable UnreadFormat of(Head head) {
        for (UnreadFormat format : values()) {
            if (head.startsWith(format.magics)) {
                return format;
            }
        }
        return null;
    }

    ProfileException refusal(Path file) {
        return new ProfileException(
                FileNames.of(file) + ": this is " + description + ", which pgo does not read", remedy);
    }
}
