package dev.pgo.format.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.internal.plumbing.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SupportTest {
    @ParameterizedTest
    @CsvSource({
        "2026-03-01, 2026-03-01T00:00:00Z",
        "' 2026/3/1 ', 2026-03-01T00:00:00Z",
        "2026-03-01t10:00z, 2026-03-01T10:00:00Z",
        "2026-03-01 10:00:00 UTC, 2026-03-01T10:00:00Z",
        "2026-03-01 01:30:00 +0200, 2026-02-28T23:30:00Z"
    })
    void timesAsUsersTypeThem(String typed, String instant) {
        assertThat(Times.parse(typed)).isEqualTo(instant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/03/2026", "2026-02-30", "yesterday", ""})
    void ambiguousOrImpossibleTimes(String typed) {
        assertThatThrownBy(() -> Times.parse(typed)).hasMessageContaining("not an ISO date");
    }

    @ParameterizedTest
    @CsvSource({
        "com.*, true",
        "*.total, true",
        "Cart.total, true",
        "Cart.total(I)J, true",
        "C?rt.*, true",
        "art.total, false",
        "com.acme.Cart, false",
        "Cart.total(J)J, false"
    })
    void globsNameMethods(String pattern, boolean matches) {
        assertThat(MethodName.of("com.acme.Cart.total(I)J").matches(pattern)).isEqualTo(matches);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.prof"), "old");

        assertThatThrownBy(() -> OutputFile.write(file, out -> {
                    out.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContainingAll("a.prof", "No space left");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.prof");
    }
}
