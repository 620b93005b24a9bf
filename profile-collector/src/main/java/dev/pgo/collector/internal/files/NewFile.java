package dev.pgo.collector.internal.files;

import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Profile;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Writes a profile under a name that no file has, even while other processes do the same. */
public final class NewFile {
    private static final String ENDING = ".prof";

    private NewFile() {}

    /** Returns whether an output as the user typed it means a folder: it is one, or it ends in a separator. */
    public static boolean isFolder(String output) {
        return output.endsWith("/") || output.endsWith(File.separator) || Files.isDirectory(Path.of(output));
    }

    /** Returns whether a name has our format's ending, in any letter case. */
    public static boolean endsInProf(String name) {
        return name.regionMatches(true, name.length() - ENDING.length(), ENDING, 0, ENDING.length());
    }

    /** Returns the output itself, or a name in it if it is a folder. */
    public static Path nameFor(String output, Instant time) {
        return isFolder(output) ? Path.of(output, stamp(time) + ENDING) : Path.of(output);
    }

    /** Returns a time as in {@code 2026-03-01T100000.250Z}, which sorts by time and suits any file system. */
    public static String stamp(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        String clock = Integer.toString(1_000_000 + utc.getHour() * 10_000 + utc.getMinute() * 100 + utc.getSecond());
        String millis = Integer.toString(1000 + time.getNano() / 1_000_000);
        return utc.toLocalDate() + "T" + clock.substring(1) + "." + millis.substring(1) + "Z";
    }

    /** Writes to the wanted name or, if that is taken, to {@code NAME-2.prof} and so on. Returns the name used. */
    public static Path write(Profile profile, Path wanted) {
        String name = String.valueOf(wanted.getFileName());
        int stem = name.endsWith(ENDING) ? name.length() - ENDING.length() : name.length();
        OutputFile.Content content = new OutputFile.Content() {
            @Override
            public void writeTo(OutputStream out) throws IOException {
                ProfileWriter.write(profile, out);
            }
        };
        for (int attempt = 1; ; attempt++) {
            Path file = attempt == 1
                    ? wanted
                    : wanted.resolveSibling(name.substring(0, stem) + "-" + attempt + name.substring(stem));
            if (!Files.exists(file) && OutputFile.writeNew(file, content)) {
                return file;
            }
        }
    }
}
