package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.ContextSensitive;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A profile file in any format. For a {@code .prof} it loads none of the other readers, which keeps start-up short. */
public final class FileSource implements ProfileSource {
    private final Path file;
    private final Readers readers;
    // A pipe can be read only once, so its profile is kept.
    private @Nullable Profile piped;
    // Other formats have no header apart. What was read to make one is kept for the next read, if memory allows.
    private @Nullable SoftReference<Profile> readForHeader;

    public FileSource(Path file, Readers readers) {
        this.file = file;
        this.readers = readers;
    }

    public Path file() {
        return file;
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public Header header() {
        try {
            return readHeader();
        } catch (ProfileException e) {
            throw e.of(name());
        }
    }

    @Override
    public Profile read() {
        try {
            return readWhole();
        } catch (ProfileException e) {
            throw e.of(name());
        }
    }

    private synchronized Header readHeader() {
        if (isProf()) {
            return dated(readers.prof().readHeader(file));
        }
        Profile profile = readOther();
        readForHeader = isLlvmBinary() ? null : new SoftReference<>(profile);
        return dated(profile.header());
    }

    private synchronized Profile readWhole() {
        Profile profile = isProf() ? ContextSensitive.named(readers.prof().read(file)) : readOther();
        return profile.withHeader(dated(profile.header()));
    }

    private Header dated(Header header) {
        return header.start() != null ? header : PathDate.dated(header, file);
    }

    private Profile readOther() {
        Profile profile = readForHeader == null ? null : readForHeader.get();
        readForHeader = null;
        if (profile == null) {
            profile = piped != null ? piped : new AnyFormat(file, readers).read();
        }
        if (!Files.isRegularFile(file)) {
            piped = profile;
        }
        return profile;
    }

    /** These come by the hundred and are quick to read again. A wrong ending only costs time. */
    private boolean isLlvmBinary() {
        Format named = Format.named(file.toString());
        return named == Format.PROFRAW || named == Format.PROFDATA;
    }

    private boolean isProf() {
        if (isLlvmBinary() || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return ProfileReader.recognises(in.readNBytes(Long.BYTES));
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }
}
