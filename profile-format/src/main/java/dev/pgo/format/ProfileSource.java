package dev.pgo.format;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A named profile that is read on demand, so that work over many inputs need not hold them all. Both reads throw
 * {@link ProfileException} on bad input, and may be called again and from any thread.
 */
public interface ProfileSource {
    /** Returns the name for reports and messages, usually the path as the user gave it. */
    String name();

    /** Returns the file or folder that it is read from, if there is one. */
    default Optional<Path> file() {
        return Optional.empty();
    }

    /** Reads the header, and no more where the format allows that. */
    Header header();

    /** Reads and checks the whole profile. */
    Profile read();

    /**
     * Reads the header for a job that goes by the profile's time. Only its toolchain and its time are sure to be there.
     *
     * @throws ProfileException also if the time would come from a path that gives two
     */
    default Header datedHeader() {
        return header();
    }

    /** Returns a source whose profile passes through a function each time it is read. Its header does not. */
    default ProfileSource map(UnaryOperator<Profile> function) {
        record Mapped(ProfileSource source, UnaryOperator<Profile> function) implements ProfileSource {
            @Override
            public String name() {
                return source.name();
            }

            @Override
            public Optional<Path> file() {
                return source.file();
            }

            @Override
            public Header header() {
                return source.header();
            }

            @Override
            public Header datedHeader() {
                return source.datedHeader();
            }

            @Override
            public Profile read() {
                return function.apply(source.read());
            }
        }
        return new Mapped(this, function);
    }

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
