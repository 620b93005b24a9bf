package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.interop.internal.llvm.BinaryReader;
import org.jspecify.annotations.Nullable;

/** The readers that remember shapes from file to file, so that the profiles of one build share them. */
public final class Readers {
    private final ProfileReader prof = new ProfileReader();
    private @Nullable BinaryReader llvm;

    synchronized BinaryReader llvm() {
        llvm = llvm == null ? new BinaryReader() : llvm;
        return llvm;
    }

    ProfileReader prof() {
        return prof;
    }
}
