package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Holds whole reports to the files in {@code src/test/resources/golden}, so that a change of wording shows in review.
 * {@code -Dpgo.update=true} rewrites them. They are our own output, so other tests must check their figures.
 */
public final class Golden {
    static final Path FOLDER = Path.of(System.getProperty("pgo.root"), "profile-report/src/test/resources/golden");

    private Golden() {}

    /** Compares a report with the file of the given name. */
    public static void check(String name, String report) throws IOException {
        Path file = FOLDER.resolve(name);
        if (Boolean.getBoolean("pgo.update")) {
            Files.createDirectories(FOLDER);
            Files.writeString(file, report);
        }
        assertThat(report).as("%s; -Dpgo.update=true rewrites it", name).isEqualTo(Files.readString(file));
    }
}
