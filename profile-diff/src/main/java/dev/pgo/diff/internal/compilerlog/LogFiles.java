package dev.pgo.diff.internal.compilerlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of one log, and their lines. */
final class LogFiles {
    /** No line that tells a decision is longer. Go's -m=2 prints whole functions on one. */
    private static final int LONGEST_LINE = 1 << 16;

    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");

    private LogFiles() {}

    /** Returns the file itself, or the files beneath a folder that have one of the endings. */
    static List<Path> find(Path log, String... endings) {
        if (Files.isRegularFile(log)) {
            return List.of(log);
        }
        if (Files.exists(log) && !Files.isDirectory(log)) {
            throw new ProfileException(log + ": a log is read twice, so it cannot be a pipe", "Save it to a file.");
        }
        try (Stream<Path> files = Files.walk(log.toRealPath())) {
            return files.filter(
                            file -> Stream.of(endings).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw ProfileException.cannotRead(log, e);
        } catch (UncheckedIOException e) {
            throw ProfileException.cannotRead(log, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Passes on each line that is not empty, without colours and cut to a length that bounds memory. */
    static void forEachLine(Path file, Consumer<String> action) {
        try (Reader in = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
            char[] buffer = new char[LONGEST_LINE];
            StringBuilder line = new StringBuilder();
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                int start = 0;
                for (int i = 0; i <= length; i++) {
                    if (i == length || buffer[i] == '\n' || buffer[i] == '\r') {
                        line.append(buffer, start, Math.min(i - start, LONGEST_LINE - line.length()));
                        start = i + 1;
                        if (i < length) {
                            pass(line, action);
                        }
                    }
                }
            }
            pass(line, action);
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    private static void pass(StringBuilder line, Consumer<String> action) {
        if (!line.isEmpty()) {
            String text = line.substring(line.charAt(0) == '\ufeff' ? 1 : 0);
            action.accept(
                    text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll(""));
            line.setLength(0);
        }
    }

    /** Returns a path's last part, which does not depend on the folder of the build. */
    static String baseName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }
}
