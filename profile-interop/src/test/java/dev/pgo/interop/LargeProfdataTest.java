package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The second file of a build is read in pieces, so these are several pieces long. */
class LargeProfdataTest {
    private static final int FUNCTIONS = 4_000;

    @TempDir
    Path folder;

    private final ProfileInputs inputs = new ProfileInputs();

    /** Names share prefixes of all lengths. One function is larger than a piece, and one may be edited. */
    private static Profile run(int number, int edited, String alphabet) {
        Random code = new Random(1);
        Random counts = new Random(number);
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0; i < FUNCTIONS; i++) {
            String name = "_ZN" + "4acme".repeat(code.nextInt(40)) + alphabet.charAt(i % alphabet.length()) + i;
            int counters = (i == 7 ? 50_000 : 1 + code.nextInt(9)) + (i == edited ? 1 : 0);
            List<Site> sites = i % 3 == 0 ? List.of(Site.at(SiteKind.VALUE, 0)) : List.of();
            Histogram sizes = new Histogram(List.of(new Histogram.Value("" + counts.nextInt(99), 1 + i)), 0);
            methods.add(new MethodProfile(Counts.of(
                    MethodShape.ofCounters(name, i, counters, sites),
                    counts.longs(counters, 0, 1L << 40).toArray(),
                    sites.isEmpty() ? List.of() : List.of(sizes))));
        }
        return Profile.of(Header.builder(Toolchain.LLVM).dialect("ir").build(), methods, List.of());
    }

    private Path write(Profile profile) throws IOException {
        Path file = Files.createTempFile(folder, "run", ".profdata");
        ProfileOutput.to(file).write(profile);
        return file;
    }

    private Profile read(Path file) {
        return inputs.resolve(file.toString()).get(0).read();
    }

    @ParameterizedTest
    @ValueSource(strings = {"abc", "aé～z"})
    void runsAndRebuildsComeBackAsTheyWereWritten(String alphabet) throws IOException {
        int[] edits = {-1, -1, 0, FUNCTIONS / 2, FUNCTIONS / 2, -1};
        for (int number = 0; number < edits.length; number++) {
            Profile run = run(number, edits[number], alphabet);
            assertThat(read(write(run)).methods().equals(run.methods()))
                    .as("run %d", number)
                    .isTrue();
        }
    }

    @Test
    void aCutFileOfAKnownBuildIsRefused() throws IOException {
        Path file = write(run(1, -1, "abc"));
        read(file);
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("cut short");
    }
}
