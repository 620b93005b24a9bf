package dev.pgo.interop.internal.input;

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
record Input(Path file, Head head, InputStream in, boolean seekable, Readers readers) {
    /** Returns the size of the content, or 0 if it is not known. */
    long size() throws IOException {
        return seekable ? Files.size(file) : 0;
    }

    /** Returns the name for messages. */
    String name() {
        return file.toString();
    }
}
