package dev.pgo.interop.internal.afdo;

import dev.pgo.format.support.ProfileException;

/** The sample profiles that the model cannot carry whole. They are refused, so that none is written with parts missing. */
enum Variant {
    CONTEXTS("a context-sensitive sample profile (CSSPGO)"),
    PROBES("a probe-based sample profile (-fpseudo-probe-for-profiling)"),
    VTABLES("a sample profile with vtable counts"),
    FLAT_MARKS("a text sample profile with !Flat marks"),
    NEWER("a sample profile with a section or flag that LLVM 22 does not have"),
    COMPACT(
            "a sample profile in the compact binary form",
            "Convert it with llvm-profdata merge --sample --extbinary, of LLVM 16 or older."),
    GCC("a sample profile in GCC's form (create_gcov)", "Merge those with AutoFDO's profile_merger.");

    private final String description;
    private final String remedy;

    Variant(String description) {
        this(description, "Merge those with llvm-profdata merge --sample.");
    }

    Variant(String description, String remedy) {
        this.description = description;
        this.remedy = remedy;
    }

    ProfileException refusal(String file) {
        return new ProfileException(file + ": this is " + description + ", which pgo does not read", remedy);
    }
}
