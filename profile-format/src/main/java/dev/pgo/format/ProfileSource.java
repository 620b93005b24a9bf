package dev.pgo.format;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;

/**
 * A named profile that is read on demand, so that work over many inputs need not hold them all. Both reads throw
 * {@link dev.pgo.format.support.ProfileException} on bad input, and may be called again and from any thread.
 */
public interface ProfileSource {
    /** Returns the name for reports and messages, usually the path as the user gave it. */
    String name();

    /** Reads the header, and no more where the format allows that. */
    Header header();

    /** Reads and checks the whole profile. */
    Profile read();

    /** Returns the source of a profile that is already in memory. */
    static ProfileSource of(String name, Profile profile) {
        record InMemory(String name, Profile read) implements ProfileSource {
            @Override
            public Header header() {
                return read.header();
            }
        }
        return new InMemory(name, profile);
    }
}
