package dev.pgo.interop.internal.pprof;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** pprof's format, under one of its usual endings. */
public final class PprofFormat extends ProfileFormat {
    public PprofFormat(String ending) {
        super(ending, "pprof", Toolchain.GO, Toolchain.PPROF);
    }

    @Override
    public boolean holds(Toolchain toolchain) {
        return true;
    }

    @Override
    public boolean recognises(Head head) {
        return PprofReader.recognises(head.bytes());
    }

    @Override
    public boolean explains(Head head) {
        return true;
    }

    @Override
    public Profile read(Input input) throws IOException {
        return PprofReader.read(input.name(), input.in());
    }

    @Override
    public String outputEnding(ProfileSource source) {
        GoFormat go = new GoFormat();
        return go.holds(source.header().toolchain()) ? go.ending() : ending();
    }

    @Override
    public boolean storesTime() {
        return true;
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return PprofWriter.write(profile, out);
    }
}
