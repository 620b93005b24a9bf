package dev.pgo.interop.internal.format;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file format: how its files are named, recognised, read and written.
 *
 * <p>Every format is loaded on every start. So an implementation has no state, and leaves the work to a reader and a
 * writer, which are loaded only when they are called.
 */
public interface ProfileFormat {
    /** Returns how its files' names end, in lower case and with the dot. */
    String ending();

    /** Returns whose format it is, for messages. */
    String maker();

    /** Returns whether content that starts so belongs to this format's reader. */
    boolean recognises(Head head) throws IOException;

    /** Returns whether a recognised file without a telling name is a profile, rather than other JSON or a jar. */
    default boolean isProfile(Input input) throws IOException {
        return true;
    }

    /** Returns whether the reader can say what is wrong with a file that has this ending but is not recognised. */
    default boolean explains(Head head) throws IOException {
        return false;
    }

    /**
     * Reads a profile.
     *
     * @throws ProfileException if the content is damaged
     */
    Profile read(Input input) throws IOException;

    /** Returns whether {@link #read} succeeds, for a format that nothing less tells from other files. */
    default boolean reads(Input input) throws IOException {
        try {
            read(input);
            return true;
        } catch (ProfileException e) {
            return false;
        }
    }

    /** Reads just the header, or returns null without reading if it takes the whole profile to make one. */
    default @Nullable Header readHeader(Input input) throws IOException {
        return null;
    }

    /**
     * Returns the toolchain if files come by the hundred, each one run with no time; or else null. Such a file is dated
     * without being read, and is read again rather than kept in memory.
     */
    default @Nullable Toolchain ofUntimedRuns() {
        return null;
    }

    /** Returns whether a file that starts so would be refused by the compiler that a header's newest run came from. */
    default boolean isTooNew(Head head, Header header) {
        return false;
    }

    /** Returns the ending under which a profile that was read from this format goes back to its user. */
    default String outputEnding(ProfileSource source) {
        return ending();
    }

    /** Returns whether it is written as well as read. */
    default boolean isWritten() {
        return true;
    }

    /** Returns whether a process makes the file when it starts, and so leaves an empty one if it dies. */
    default boolean isMadeAtStartUp() {
        return false;
    }

    /** Returns whether a written file keeps the profile's time. */
    default boolean storesTime() {
        return false;
    }

    /** Returns whether a toolchain's profiles can be written in this format. */
    default boolean holds(Toolchain toolchain) {
        return true;
    }

    /** Returns whether its compiler takes an empty file for no profile. */
    default boolean hasEmptyPlaceholder() {
        return false;
    }

    /** Returns whether what is written for a toolchain reads back as another toolchain's profile. */
    default boolean isOnlyAnExportOf(Toolchain toolchain) {
        return false;
    }

    /**
     * Says why it cannot hold a profile, if there is more to say than that the profile is another toolchain's.
     *
     * @throws ProfileException with that reason
     */
    default void explainRefusal(String name, Header header) {}

    /** Writes a profile that it {@link #holds}. Returns what was lost, as phrases to follow the word "dropped". */
    default List<String> write(Profile profile, OutputStream out) throws IOException {
        throw new UnsupportedOperationException(ending() + " is not written as one file");
    }
}
