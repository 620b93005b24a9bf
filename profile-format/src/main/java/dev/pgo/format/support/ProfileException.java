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

    private final String problem;
    private final String remedy;
    private final @Nullable String input;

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
        this(problem, remedy, cause, null);
    }

    private ProfileException(String problem, String remedy, @Nullable Throwable cause, @Nullable String input) {
        super(problem + ". " + remedy, cause);
        this.problem = problem;
        this.remedy = remedy;
        this.input = input;
    }

    /** Returns the name of the one input that could not be read, or null if the fault is of another kind. */
    public @Nullable String input() {
        return input;
    }

    /** Returns this fault as one of reading the named input, which a caller could leave out. */
    public ProfileException of(String unreadInput) {
        return new ProfileException(problem, remedy, this, unreadInput);
    }

    /** Returns this fault with one more sentence on what to do. */
    public ProfileException or(String otherRemedy) {
        return new ProfileException(problem, remedy + " " + otherRemedy, this, input);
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
