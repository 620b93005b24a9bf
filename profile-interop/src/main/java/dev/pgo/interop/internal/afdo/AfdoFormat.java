package dev.pgo.interop.internal.afdo;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Dropped;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** LLVM's sample profile, in any of its forms. It is written in the form that it was read from. */
public final class AfdoFormat extends ProfileFormat {
    public AfdoFormat() {
        super(".afdo", "LLVM samples", Toolchain.AUTOFDO);
    }

    @Override
    public boolean recognises(Head head) throws IOException {
        return BinaryForm.recognises(head) || BinaryForm.isGcc(head) || TextReader.recognises(head.text());
    }

    @Override
    public boolean explains(Head head) throws IOException {
        return head.isText();
    }

    @Override
    public Profile read(Input input) throws IOException {
        if (BinaryForm.isGcc(input.head())) {
            throw Variant.GCC.refusal(input.name());
        }
        return BinaryForm.recognises(input.head()) ? BinaryReader.read(input) : TextReader.read(input);
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        Contents contents = Contents.of(profile);
        if (contents.isText()) {
            TextWriter.write(contents, out);
        } else {
            BinaryWriter.write(contents, out);
        }
        return Dropped.withHeader(profile).phrases();
    }
}
