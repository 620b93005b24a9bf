package dev.pgo.interop.internal.pprof;

import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A pprof file for Go's compiler. */
public final class GoFormat extends ProfileFormat {
    public GoFormat() {
        super(".pgo", "Go", Toolchain.GO);
    }

    @Override
    public boolean recognises(Head head) {
        return PprofReader.recognises(head.bytes());
    }

    @Override
    public Profile read(Input input) throws IOException {
        return PprofReader.read(input.name(), input.in());
    }

    @Override
    public void explainRefusal(String name, Header header) {
        HeaderSum.requireStartLines(name, header, Toolchain.GO);
    }

    @Override
    public boolean storesTime() {
        return true;
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return SampleWriter.write(profile, true, out);
    }

    @Override
    public boolean hasEmptyPlaceholder() {
        return true;
    }
}
