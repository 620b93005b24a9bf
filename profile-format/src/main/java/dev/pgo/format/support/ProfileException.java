package dev.pgo.format.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Bad input or an unusable output. The message is complete: the file, the place, the cause and what to do. */
public final class ProfileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Makes the exception.
     *
     * @param problem such as {@code "a.prof: byte 812: the file ends inside a frame"}, without a full stop
     * @param remedy what to do, as a sentence
     */
    public ProfileException(String problem, String remedy) {
        this(problem, remedy, null);
    }

    /** Makes the exception and keeps its cause. */
    public ProfileException(String problem, String remedy, @Nullable Throwable cause) {
        super(problem + ". " + remedy, cause);
    }

    /** Explains why a file could not be read. */
    public static ProfileException cannotRead(Path file, IOException cause) {
        return new ProfileException(
                file + ": cannot read it: " + reason(cause), "Check the path and its permissions.", cause);
    }

    /** Explains why a file could not be written. */
    public static ProfileException cannotWrite(Path file, IOException cause) {
        return new ProfileException(
                file + ": cannot write it: " + reason(cause), "Choose an output in a folder you can write to.", cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileSystemException failure && failure.getReason() != null) {
            return failure.getReason();
        }
        return String.valueOf(cause.getMessage());
    }
}
