package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which folders are runs, and how a folder is replaced. */
class GcdaFoldersTest extends Fixtures {
    /** Makes files that are written as PATH:STAMP:IDENT, below a folder. */
    private Path make(String root, String files) {
        for (String file : files.split(" +", -1)) {
            String[] parts = file.split(":", -1);
            save(root + "/" + parts[0] + ".gcda", Gcdas.of(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]), 5));
        }
        return folder.resolve(root);
    }

    @ParameterizedTest
    @CsvSource({
        "main:1:1 src/util:2:2, .",
        "src/util:1:1 lib/util:2:2, .",
        "src/main:1:1 third/abseil-20230125/time:2:2, .",
        "static/util:1:1 shared/util:2:1 app/main:3:2, .",
        "monday/src/a:1:1 tuesday/src/a:1:1, monday tuesday",
        "2026-03-01/east/a:1:1 2026-03-01/west/a:1:1 2026-03-02/east/a:1:1, 2026-03-01/east 2026-03-01/west 2026-03-02/east",
        "2026-03-01/4711/a:1:1 2026-03-02/815/a:2:1, 2026-03-01/4711 2026-03-02/815",
        "2026-03-01/client/main:1:1 2026-03-02/server/main:2:1, 2026-03-01 2026-03-02",
        "new/#ci#a:1:1 old/#ci#a:2:1, new old",
        "2026-03-01/src/a:1:1 2026-03-02/lib/b:2:2, 2026-03-01 2026-03-02",
        "2026/03/01/a:1:1 2026/03/02/a:2:1, 2026/03/01 2026/03/02",
        "2026-03-01/a:1:1 latest/a:2:1, 2026-03-01 latest",
        "2026-03-01/ci/build-20260228/a:1:1, 2026-03-01",
        "2026-03-01/41/a:1:1 2026-03-01/42/a:1:1 2026-03-02/run-1/a:2:1, 2026-03-01/41 2026-03-01/42 2026-03-02/run-1",
        "run-1/static/a:1:1 run-1/shared/a:2:1, run-1"
    })
    void runsAreToldApart(String files, String runs) {
        Path root = make("in", files);
        assertThat(new ProfileInputs().resolve(root.toString()))
                .extracting(ProfileSource::name)
                .containsExactlyElementsOf(Stream.of(runs.split(" ", -1))
                        .map(run -> root.resolve(run).normalize().toString())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"old/a:1:1 new/a:2:1", "x/a:-1:1 y/a:-1:1", "a:1:1 copy/a:1:1", "a:1:1 2026-03-01/a:2:1"})
    void whatMayBeOneRunOrTwoIsRefused(String files) {
        Path root = make("in", files);
        assertThatThrownBy(() -> new ProfileInputs().resolve(root.toString()))
                .hasMessageContainingAll("two runs or parts of one", "run-1");
    }

    @Test
    void ourOwnFolderIsOneProfileWhateverItsPaths() {
        Path out = write(read(make("run-1", "2026-03-01/a:1:1 2026-03-02/a:1:1")));
        assertThat(new ProfileInputs().resolve(out.toString()))
                .extracting(ProfileSource::name)
                .containsExactly(out.toString());
    }

    @Test
    void aRunHasItsHiddenObjectsButNoCopies() {
        Path run = make("in", "main:1:1 .libs/util:2:2 .libs#more:3:3");
        save("in/._main.gcda", "attributes");
        save("in/main.gcda.bak", Gcdas.of(1, 1, 5));
        assertThat(new ProfileInputs().resolve(run.toString())).hasSize(1);
        assertThat(names(read(run))).containsExactly(".libs/more.gcda;3", ".libs/util.gcda;2", "main.gcda;1");
    }

    @Test
    void replacingRemovesOurOldFilesAndKeepsAllElse() throws IOException {
        Path out = write(read(make("first", "same:1:1 changed:1:2 gone/old:1:3")));
        save("out/README", "mine");
        save("out/notes/.keep", "");
        Files.createDirectory(out.resolve("empty"));
        Files.createSymbolicLink(out.resolve("link"), Path.of("../first"));
        FileTime past = FileTime.fromMillis(1_000_000_000_000L);
        Files.setLastModifiedTime(out.resolve("same.gcda"), past);

        write(read(make("second", "same:2:1 changed:2:4 sub/new:2:5")));

        assertThat(contents(out).keySet())
                .containsExactly(
                        "",
                        "README",
                        "changed.gcda",
                        "empty",
                        "link",
                        "notes",
                        "notes/.keep",
                        "same.gcda",
                        "sub",
                        "sub/new.gcda");
        assertThat(out.resolve("README")).hasContent("mine");
        assertThat(Files.readSymbolicLink(out.resolve("link"))).hasToString("../first");
        assertThat(Files.getLastModifiedTime(out.resolve("same.gcda"))).isEqualTo(past);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("first", "second", "out");
        assertThat(folder.resolve("first/gone/old.gcda")).exists();
    }

    @Test
    void theOnlyRecordOfARunIsNeverDeleted() throws IOException {
        Path out = make("out", "2026-03-01/a:1:1");
        Map<String, String> before = contents(folder);
        assertThatThrownBy(() -> write(read(out))).hasMessageContaining("2026-03-01/a.gcda, which pgo did not write");
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void aFailureHalfWayChangesNothing() throws IOException {
        write(read(make("first", "a:1:1")));
        save("out/sub", "a file where the new profile needs a folder");
        Profile second = read(make("second", "a:2:2 sub/b:2:3"));
        Map<String, String> before = contents(folder);
        assertThatThrownBy(() -> write(second)).hasMessageContaining("cannot write");
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void theNextWriterMovesBackWhatAKilledOneLeftAside() throws IOException {
        Path out = write(read(make("first", "a:1:1")));
        save("out/README", "mine");
        Map<String, String> before = contents(folder);
        Files.move(out, folder.resolve(".out.pgo-aside-old"));
        save(".out.pgo-aside-new/a.gcda", "half");
        save(".out.pgo-aside-lock", "");

        ProfileOutput.to(out);

        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void aCopyHasTheSourcesBytes() throws IOException {
        Path run = make("first", "a:1:1 .libs/b:2:2");
        assertThat(ProfileOutput.to(folder.resolve("out")).copy(run, read(run))).isEqualTo(List.of());
        assertThat(contents(folder.resolve("out"))).isEqualTo(contents(run));
    }

    @Test
    void theWorkingFolderIsNotReplaced() {
        assertThatThrownBy(() -> ProfileOutput.to(Path.of("."))).hasMessageContaining("working folder");
    }

    private Path write(Profile profile) {
        ProfileOutput.to(folder.resolve("out")).write(profile);
        return folder.resolve("out");
    }

    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> walk = Files.walk(root)) {
            for (Path file : walk.toList()) {
                contents.put(
                        root.relativize(file).toString(),
                        Files.isRegularFile(file) ? HexFormat.of().formatHex(Files.readAllBytes(file)) : "");
            }
        }
        return contents;
    }
}
