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
 * <p>Every format is loaded on every start. So an implementation keeps nothing between calls, and leaves the work to a reader and a
 * writer, which are loaded only when they are called.
 */
public abstract class ProfileFormat {
    private final String ending;
    private final String maker;
    private final List<Toolchain> toolchains;

    /** Takes the toolchains whose profiles are read from this format. None stands for all. */
    protected ProfileFormat(String ending, String maker, Toolchain... toolchains) {
        this.ending = ending;
        this.maker = maker;
        this.toolchains = List.of(toolchains);
    }

    /** Returns how its files' names end, in lower case and with the dot. */
    public final String ending() {
        return ending;
    }

    /** Returns whose format it is, for messages. */
    public final String maker() {
        return maker;
    }

    /** Returns whether content that starts so belongs to this format's reader. */
    public abstract boolean recognises(Head head) throws IOException;

    /** Returns whether a recognised file whose ending names no format is a profile, rather than other JSON or a jar. */
    public boolean isProfile(Input input) throws IOException {
        return true;
    }

    /** Returns whether the reader can say what is wrong with a file that has this ending but is not recognised. */
    public boolean explains(Head head) throws IOException {
        return false;
    }

    /**
     * Reads a profile.
     *
     * @throws ProfileException if the content is damaged
     */
    public abstract Profile read(Input input) throws IOException;

    /** Returns whether {@link #read} succeeds, for a format whose files can be told from others only by reading them. */
    protected final boolean reads(Input input) throws IOException {
        try {
            read(input);
            return true;
        } catch (ProfileException e) {
            return false;
        }
    }

    /** Reads just the header, or returns null without reading if it takes the whole profile to make one. */
    public @Nullable Header readHeader(Input input) throws IOException {
        return null;
    }

    /**
     * Returns the toolchain if files come by the hundred, each one run with no time; or else null. Such a file is dated
     * without being read, and is read again rather than kept in memory.
     */
    public @Nullable Toolchain ofUntimedRuns() {
        return null;
    }

    /** Returns whether a file that starts so would be refused by the compiler that a header's newest run came from. */
    public boolean isTooNew(Head head, Header header) {
        return false;
    }

    /** Returns the ending under which a profile that was read from this format goes back to its user. */
    public String outputEnding(ProfileSource source) {
        return ending();
    }

    /** Returns whether it is written as well as read. */
    public boolean isWritten() {
        return true;
    }

    /** Returns whether a process makes the file when it starts, and so leaves an empty one if it dies. */
    public boolean isMadeAtStartUp() {
        return false;
    }

    /** Returns whether a written file keeps the profile's time. */
    public boolean storesTime() {
        return false;
    }

    /** Returns whether a toolchain's profiles can be written in this format. */
    public boolean holds(Toolchain toolchain) {
        return !isOnlyAnExportOf(toolchain);
    }

    /** Returns whether its compiler takes an empty file for no profile. */
    public boolean hasEmptyPlaceholder() {
        return false;
    }

    /** Returns whether what is written for a toolchain reads back as another toolchain's profile. */
    public final boolean isOnlyAnExportOf(Toolchain toolchain) {
        return !toolchains.isEmpty() && !toolchains.contains(toolchain);
    }

    /**
     * Says why it cannot hold a profile, if there is more to say than that the profile is another toolchain's.
     *
     * @throws ProfileException with that reason
     */
    public void explainRefusal(String name, Header header) {}

    /** Writes a profile that it {@link #holds}. Returns what was lost, as phrases to follow the word "dropped". */
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        throw new UnsupportedOperationException(ending() + " is not written as one file");
    }
}
