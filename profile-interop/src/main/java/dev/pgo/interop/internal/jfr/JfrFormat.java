package dev.pgo.interop.internal.jfr;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.prof.ProfFormat;
import java.io.IOException;

/** A recording of JDK Flight Recorder, or of async-profiler. */
public final class JfrFormat extends ProfileFormat {
    public JfrFormat() {
        super(".jfr", "JFR", Toolchain.JFR);
    }

    @Override
    public boolean recognises(Head head) {
        return head.startsWith("FLR\0");
    }

    @Override
    public Profile read(Input input) throws IOException {
        return input.readAsFile(file -> JfrReader.read(input.name(), file));
    }

    @Override
    public boolean isWritten() {
        return false;
    }

    @Override
    public String outputEnding(ProfileSource source) {
        return ProfFormat.ENDING;
    }
}
