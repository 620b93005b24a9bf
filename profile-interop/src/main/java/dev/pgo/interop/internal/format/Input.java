package dev.pgo.interop.internal.format;

import java.io.IOException;
import java.io.InputStream;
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
        return file.toString();
    }
}
