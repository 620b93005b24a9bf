package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.util.function.UnaryOperator;

/** Another source, whose records get their code as they are read. */
public record CodedSource(ProfileSource bare, UnaryOperator<Profile> attach) implements ProfileSource {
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
