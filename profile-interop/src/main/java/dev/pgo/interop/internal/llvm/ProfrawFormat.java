package dev.pgo.interop.internal.llvm;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;

/** LLVM's raw profile, which an instrumented program writes. */
public final class ProfrawFormat extends ProfileFormat {
    public ProfrawFormat() {
        super(".profraw", "LLVM", Toolchain.LLVM);
    }

    @Override
    public boolean recognises(Head head) {
        return BinaryReader.isRaw(head.bytes());
    }

    @Override
    public Toolchain ofUntimedRuns() {
        return Toolchain.LLVM;
    }

    @Override
    public Profile read(Input input) throws IOException {
        return BinaryReader.read(input);
    }

    @Override
    public boolean isMadeAtStartUp() {
        return true;
    }

    @Override
    public boolean isWritten() {
        return false;
    }

    @Override
    public String outputEnding(ProfileSource source) {
        return new ProfdataFormat().ending();
    }
}
