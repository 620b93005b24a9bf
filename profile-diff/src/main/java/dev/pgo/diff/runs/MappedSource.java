package dev.pgo.diff.runs;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.util.function.UnaryOperator;

/** A source whose profile passes through a function each time it is read. */
record MappedSource(ProfileSource source, UnaryOperator<Profile> through) implements ProfileSource {
    @Override
    public String name() {
        return source.name();
    }

    @Override
    public Header header() {
        return source.header();
    }

    @Override
    public Profile read() {
        return through.apply(source.read());
    }
}
