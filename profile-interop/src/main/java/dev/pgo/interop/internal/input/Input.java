package dev.pgo.interop.internal.input;

import java.io.InputStream;
import java.nio.file.Path;

/**
 * An opened input, as a format's reader gets it.
 *
 * @param in all of its content, out of its gzip if it had one
 * @param seekable whether {@code file} is a plain file with just that content, which a reader may open again
 */
record Input(Path file, Head head, InputStream in, boolean seekable, Readers readers) {
    /** Returns the name for messages. */
    String name() {
        return file.toString();
    }
}
