package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.CountingStream;
import dev.pgo.interop.internal.bytes.Unpacked;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.format.Readers;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Opens a file or pipe, gzipped or not, and hands it to its format. */
public final class AnyFormat {
    private interface Action<T> {
        T apply(Input input) throws IOException;
    }

    private final Path file;
    private final Readers readers;

    public AnyFormat(Path file, Readers readers) {
        this.file = file;
        this.readers = readers;
    }

    /** Returns the format of the content. */
    public ProfileFormat format() {
        return open(this::formatOf);
    }

    Profile read() {
        return open(input -> formatOf(input).read(input));
    }

    /** Returns whether the file, byte for byte, will do as an output of a format for a profile that was read from it. */
    public boolean willDoAs(ProfileFormat format, Header header) {
        return open(input -> formatOf(input) == format && !format.isTooNew(input.head(), header));
    }

    /** Returns the header, or null if it takes the whole profile to make one. */
    @Nullable
    Header readHeader() {
        return open(input -> Optional.ofNullable(formatOf(input).readHeader(input)))
                .orElse(null);
    }

    /** Returns whether a file whose ending names no format is a profile. One that cannot be opened is not. */
    boolean isProfile() {
        try {
            return open(input -> {
                ProfileFormat format = Formats.of(file, input.head());
                return format != null && format.isProfile(input);
            });
        } catch (ProfileException e) {
            return false;
        }
    }

    /** Returns the kind of a file that is no readable profile, in brackets, or nothing if it is unknown. */
    String describeStray() {
        try {
            return open(input -> {
                UnreadFormat known = UnreadFormat.of(input.head());
                return known == null ? "" : " [" + known.description + "]";
            });
        } catch (ProfileException e) {
            return "";
        }
    }

    private ProfileFormat formatOf(Input input) throws IOException {
        ProfileFormat format = Formats.of(file, input.head());
        if (format != null) {
            return format;
        }
        UnreadFormat known = UnreadFormat.of(input.head());
        if (known != null) {
            throw known.refusal(file);
        }
        // Damage at the very start hides the format.
        ProfileFormat named = Formats.ofInput(file);
        if (named != null && named.explains(input.head())) {
            return named;
        }
        throw new ProfileException(
                FileNames.of(file) + ": byte 0: not a profile that pgo reads", "Give a " + Formats.listRead() + ".");
    }

    private <T> T open(Action<T> action) {
        try (InputStream in = new CountingStream(Files.newInputStream(file))) {
            return open(in, false, action);
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    private <T> T open(InputStream stream, boolean unpacked, Action<T> action) throws IOException {
        Head head = new Head(stream);
        if (head.bytes().length == 0) {
            throw new ProfileException(
                    FileNames.of(file) + ": the file is empty", "Copy or collect the profile again.");
        }
        InputStream in = head.before(stream);
        if (!head.isGzip()) {
            return action.apply(new Input(file, head, in, !unpacked && Files.isRegularFile(file), readers));
        }
        if (unpacked) {
            throw new ProfileException(FileNames.of(file) + ": it is gzipped twice", "Unpack it first.");
        }
        CountingStream packed = new CountingStream(in);
        try (InputStream content = new Unpacked(new GZIPInputStream(packed), packed)) {
            return open(content, true, action);
        } catch (ZipException | EOFException e) {
            throw new ProfileException(
                    FileNames.of(file) + ": byte " + packed.count() + ": cannot unpack the gzip: "
                            + (e instanceof EOFException ? "it is cut short" : e.getMessage()),
                    "Copy the file again or, if it is whole, unpack it first.",
                    e);
        }
    }
}
