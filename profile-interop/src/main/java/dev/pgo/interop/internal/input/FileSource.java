package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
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
    private final ProfileReader reader;
    // A pipe can be read only once, so its profile is kept.
    private @Nullable Profile piped;
    // Other formats have no header apart. What was read to make one is kept for the next read, if memory allows.
    private @Nullable SoftReference<Profile> readForHeader;

    public FileSource(Path file, ProfileReader reader) {
        this.file = file;
        this.reader = reader;
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public synchronized Header header() {
        if (isProf()) {
            return reader.readHeader(file);
        }
        Profile profile = readOther();
        readForHeader = new SoftReference<>(profile);
        return profile.header();
    }

    @Override
    public synchronized Profile read() {
        return isProf() ? reader.read(file) : readOther();
    }

    private Profile readOther() {
        Profile profile = readForHeader == null ? null : readForHeader.get();
        readForHeader = null;
        if (profile == null) {
            profile = piped != null ? piped : new AnyFormat(file, reader).read();
        }
        if (!Files.isRegularFile(file)) {
            piped = profile;
        }
        return profile;
    }

    private boolean isProf() {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return ProfileReader.recognises(in.readNBytes(Long.BYTES));
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }
}
