package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text profiles as editors, Windows and archives leave them. */
class SavedFormsTest extends Fixtures {
    static List<String> texts() {
        return List.of(PROFTEXT, IPROF);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("texts")
    void lineEndsAndSpacesChangeNothing(String text) {
        Profile clean = read(text);
        for (String end : List.of("\r\n", "\r", " \t\n", "\n\n", "\n  ", " ".repeat(8191) + "\r\n")) {
            assertThat(read(text.replace("\n", end))).isEqualTo(clean);
        }
        assertThat(read("\n\n" + text.strip() + "\n")).isEqualTo(clean);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("texts")
    void aByteOrderMarkChangesNothing(String text) {
        for (var charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            assertThat(read(("\uFEFF" + text.replace("\n", "\r\n")).getBytes(charset)))
                    .isEqualTo(read(text));
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("texts")
    void gzipChangesNothingAndItsCutsAreRefused(String text) throws IOException {
        byte[] packed = gzip(text.getBytes(UTF_8));
        assertThat(read(packed)).isEqualTo(read(text));
        for (int length = 2; length < packed.length; length++) {
            assertRefused(Arrays.copyOf(packed, length)).hasMessageContaining("byte " + length + ": cannot unpack");
        }
    }
}
