package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Another source, whose records get their code as they are read. */
public record CodedSource(InputSource bare, UnaryOperator<Profile> attach) implements InputSource {
    @Override
    public Path file() {
        return bare.file();
    }

    @Override
    public Header datedHeader() {
        return bare.datedHeader();
    }

    @Override
    public String name() {
        return bare.name();
    }

    @Override
    public Header header() {
        return bare.header();
    }

    @Override
    public Profile read() {
        return attach.apply(bare.read());
    }
}
