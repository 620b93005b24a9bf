package dev.pgo.interop.internal.iprof;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.bytes.Text;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** GraalVM Native Image's profile, which is JSON. */
public final class IprofFormat extends ProfileFormat {
    public IprofFormat() {
        super(".iprof", "GraalVM", Toolchain.GRAALVM);
    }

    @Override
    public boolean recognises(Head head) throws IOException {
        return head.text().stripLeading().startsWith("{");
    }

    @Override
    public boolean isProfile(Input input) throws IOException {
        return IprofReader.hasFields(input.head().text());
    }

    @Override
    public boolean explains(Head head) throws IOException {
        return head.isText();
    }

    @Override
    public Profile read(Input input) throws IOException {
        return IprofReader.read(input.name(), Text.decode(input.in()));
    }

    @Override
    public boolean holds(Toolchain toolchain) {
        return super.holds(toolchain) || toolchain.has(Toolchain.Trait.DESCRIBES_CLASS_FILES);
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return IprofWriter.write(profile, out);
    }
}
