package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** LLVM's indexed profile, which compilers read. */
public final class ProfdataFormat extends ProfileFormat {
    public ProfdataFormat() {
        super(".profdata", "LLVM", Toolchain.LLVM);
    }

    @Override
    public boolean recognises(Head head) {
        return BinaryReader.isIndexed(head.bytes());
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
    public boolean isTooNew(Head head, Header header) {
        return IndexedVersion.isTooNew(head.bytes(), header.facts());
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return IndexedWriter.write(profile, out);
    }
}
