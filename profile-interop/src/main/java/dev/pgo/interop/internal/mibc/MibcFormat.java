package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** .NET's profile: an assembly, bare or in a zip. */
public final class MibcFormat extends ProfileFormat {
    public MibcFormat() {
        super(".mibc", ".NET", Toolchain.DOTNET);
    }

    @Override
    public boolean recognises(Head head) {
        return head.startsWith("MZ", "PK\3\4", "PK\5\6");
    }

    @Override
    public boolean isProfile(Input input) throws IOException {
        return reads(input);
    }

    @Override
    public Profile read(Input input) throws IOException {
        boolean bare = input.head().startsWith("MZ");
        return input.readAsFile(
                file -> bare ? MibcFile.readBare(input.name(), file) : MibcFile.readZipped(input.name(), file));
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return MibcWriter.write(profile, out);
    }
}
