package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.bytes.Text;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** LLVM's instrumentation profile as text. */
public final class ProftextFormat extends ProfileFormat {
    public ProftextFormat() {
        super(".proftext", "LLVM", Toolchain.LLVM);
    }

    @Override
    public boolean recognises(Head head) throws IOException {
        return ProftextReader.recognises(head.text());
    }

    @Override
    public boolean isProfile(Input input) throws IOException {
        // A title and a column of numbers starts as a bare .proftext does.
        return ProftextReader.hasCaptions(input.head().text()) || reads(input);
    }

    @Override
    public boolean explains(Head head) throws IOException {
        return head.isText();
    }

    @Override
    public Profile read(Input input) throws IOException {
        return ProftextReader.read(input.name(), Text.decode(input.in()));
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        return ProftextWriter.write(profile, out);
    }
}
