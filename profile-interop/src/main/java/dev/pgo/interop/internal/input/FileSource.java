package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A profile file. */
public final class FileSource implements ProfileSource {
    private final Path file;
    private final ProfileReader reader;

    public FileSource(Path file, ProfileReader reader) {
        this.file = file;
        this.reader = reader;
    }

    static boolean looksLikeProfile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ProfileReader.recognises(in.readNBytes(8));
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public Header header() {
        return reader.readHeader(file);
    }

    @Override
    public Profile read() {
        return reader.read(file);
    }
}
