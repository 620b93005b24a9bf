package dev.pgo.cli.internal.console;

import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.support.ProfileException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes results to standard output. Unlike {@link System#out}, it stops at a closed pipe and reports a full disk. */
public final class StandardOutput {
    private StandardOutput() {}

    /**
     * Writes the content, or as much of it as the reader of a pipe wants.
     *
     * @throws ProfileException if standard output is a file that cannot be written
     */
    public static void write(OutputFile.Content content) {
        Stream stdout = new Stream();
        try {
            OutputStream out = new BufferedOutputStream(stdout, 1 << 16);
            content.writeTo(out);
            out.flush();
        } catch (IOException e) {
            if (!stdout.failed) {
                throw new UncheckedIOException(e);
            }
            if (isSeekable(stdout)) {
                throw new ProfileException(
                        "cannot write to standard output: " + e.getMessage(), "Send it somewhere else.", e);
            }
        }
    }

    // The text of "Broken pipe" follows the locale; that a pipe has no position does not.
    private static boolean isSeekable(FileOutputStream stream) {
        try {
            return stream.getChannel().position() >= 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Tells a failure to write from a failure of the content, such as a source file that cannot be read. */
    private static final class Stream extends FileOutputStream {
        private boolean failed;

        Stream() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            failed = true;
            super.write(bytes, offset, length);
            failed = false;
        }
    }
}
