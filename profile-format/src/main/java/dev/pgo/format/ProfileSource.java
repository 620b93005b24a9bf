package dev.pgo.format;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A named profile that is read on demand, so that work over many inputs need not hold them all. Both reads throw
 * {@link ProfileException} on bad input, and may be called again and from any thread.
 */
public interface ProfileSource {
    /** Returns the name for reports and messages, usually the path as the user gave it. */
    String name();

    /** Reads the header, and no more where the format allows that. */
    Header header();

    /** Reads and checks the whole profile. */
    Profile read();

    /**
     * Reads each source once, and returns those that can be read.
     *
     * @param faults is told what is wrong with each of the others
     * @throws ProfileException that of the first source, if none can be read
     */
    static List<ProfileSource> readable(List<ProfileSource> sources, Consumer<ProfileException> faults) {
        List<ProfileSource> good = new ArrayList<>();
        List<ProfileException> found = new ArrayList<>();
        for (ProfileSource source : sources) {
            try {
                source.read();
                good.add(source);
            } catch (ProfileException e) {
                found.add(e);
            }
        }
        if (good.isEmpty() && !found.isEmpty()) {
            throw found.get(0);
        }
        found.forEach(faults);
        return List.copyOf(good);
    }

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
