package dev.pgo.interop.internal.format;

import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An opened input, as a format's reader gets it.
 *
 * @param in all of its content, out of its gzip if it had one
 * @param seekable whether {@code file} is a plain file with just that content, which a reader may open again
 */
public record Input(Path file, Head head, InputStream in, boolean seekable, Readers readers) {
    /** Returns the size of the content, or 0 if it is not known. */
    public long size() throws IOException {
        return seekable ? Files.size(file) : 0;
    }

    /** Returns the name for messages. */
    public String name() {
        return FileNames.of(file);
    }

    /** Reads a profile from a plain file. */
    public interface FileReader {
        Profile read(Path plain) throws IOException;
    }

    /** Gives the content to a reader that takes no stream: in place if it can open the file by name, or else as a copy. */
    public Profile readAsFile(FileReader reader) throws IOException {
        if (seekable && FileNames.isSpelled(file.toString())) {
            return reader.read(file);
        }
        Path copy = Files.createTempFile("pgo", null);
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return reader.read(copy);
        } finally {
            Files.delete(copy);
        }
    }
}
