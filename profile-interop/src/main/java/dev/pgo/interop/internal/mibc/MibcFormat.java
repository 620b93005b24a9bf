package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** .NET's profile: an assembly, bare or in a zip. */
public final class MibcFormat implements ProfileFormat {
    @Override
    public String ending() {
        return ".mibc";
    }

    @Override
    public String maker() {
        return ".NET";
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
        if (input.head().startsWith("MZ")) {
            return input.seekable() ? MibcFile.readBare(input.file()) : MibcFile.readBare(input.name(), input.in());
        }
        if (!input.seekable()) {
            throw new ProfileException(
                    input.name() + ": a zip cannot be read from a pipe or a gzip", "Save it as a plain file first.");
        }
        return MibcFile.readZipped(input.file());
    }

    @Override
    public boolean holds(Toolchain toolchain) {
        return toolchain.equals(Toolchain.DOTNET);
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return MibcWriter.write(profile, out);
    }
}
