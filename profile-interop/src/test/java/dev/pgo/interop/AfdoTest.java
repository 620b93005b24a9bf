package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM's sample profiles. The binary fixtures are what {@code llvm-profdata} makes of {@code server.txt}. */
class AfdoTest extends Fixtures {
    private static final long EXTENDED = 0x5350524f46343204L;

    static byte[] fixture(String name) throws IOException {
        try (InputStream in = AfdoTest.class.getResourceAsStream("afdo/" + name)) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"server.txt", "plain.afdo", "extended.afdo"})
    void aFunctionHasItsOwnLinesAndThoseOfItsInlinedCalls(String name) throws IOException {
        Profile profile = read(fixture(name));
        MethodProfile serve = method(profile, "serve");

        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.AUTOFDO);
        assertThat(profile.header().samples()).isEqualTo(40 + 900 + 860 + 3 + 780 + 700 + 60 + 120);
        assertThat(names(profile)).containsExactly("idle", "on_put", "serve");
        assertThat(serve.counts().entries()).isEqualTo(40);
        assertThat(IntStream.range(0, serve.shape().blocks().size())
                        .filter(i -> Places.of(serve.shape(), i).isLine())
                        .mapToObj(i -> Places.of(serve.shape(), i) + ": "
                                + serve.counts().block(i)))
                .containsExactly(
                        "1: 40",
                        "2: 900",
                        "2.1: 860",
                        "2.1 on_get 1: 780",
                        "2.1 on_get 3 lookup.__uniq.77 0: 700",
                        "2.1 on_get 3 lookup.__uniq.77 2.2: 0",
                        "4: 0",
                        "65535.4294967295: 3");
        assertThat(profile.methods()).isEqualTo(read(fixture("server.txt")).methods());
    }

    @ParameterizedTest
    @ValueSource(strings = {"server.txt", "plain.afdo"})
    void aFormWithoutSectionsComesBackByteForByteAlsoThroughAProf(String name) throws IOException {
        Profile stored = read(written(read(fixture(name)), "kept.prof"));
        assertThat(written(stored, "out.afdo")).hasBinaryContent(fixture(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"extended.afdo", "packed.afdo"})
    void llvmFindsTheSameFlagsSymbolsSummaryAndCountsInOurCopy(String name) throws Exception {
        Path theirs = save(name, fixture(name));
        Path ours = written(read(written(read(theirs), "kept.prof")), "out.afdo");

        assertThat(llvm("show", "--detailed-summary", "--show-prof-sym-list", ours))
                .contains("never_ran")
                .isEqualTo(llvm("show", "--detailed-summary", "--show-prof-sym-list", theirs));
        assertThat(flags(ours)).isNotEmpty().isEqualTo(flags(theirs));
    }

    @Test
    void ourSumIsLlvmsThoughEachInputHasOtherLines() throws Exception {
        Path a = save("a.afdo", fixture("extended.afdo"));
        Path b = save("b.txt", """
                serve:70:1
                 2.1: 5 on_post:4 on_trace:1
                 3: 0
                 2.1: on_head:9
                  7: 2
                fresh:18446744073709551615:0
                 1: 18446744073709551615
                fresh:5:0
                 2: 1
                """);
        // LLVM's summary wraps around where ours saturates.
        save("c.txt", Files.readString(b).replace("18446744073709551615", "8"));
        Path ours = written(sum(a, folder.resolve("c.txt")), "sum.afdo");
        llvm("merge", "--extbinary", a, "c.txt", "-o", "theirs.afdo");

        assertThat(llvm("show", "--detailed-summary", "--show-prof-sym-list", "--function=serve", ours))
                .isEqualTo(
                        llvm("show", "--detailed-summary", "--show-prof-sym-list", "--function=serve", "theirs.afdo"));
        llvm("merge", "--text", ours, "-o", "ours.txt");
        llvm("merge", "--text", "theirs.afdo", "-o", "theirs.txt");
        assertThat(folder.resolve("ours.txt")).hasSameBinaryContentAs(folder.resolve("theirs.txt"));
        assertThat(written(read(b), "b.afdo"))
                .content()
                .startsWith("fresh:18446744073709551615:0\n 1: 18446744073709551615\n 2: 1\nserve:70:1\n");
    }

    @Test
    void aSumIsWrittenInTheRichestFormOfItsInputs() throws IOException {
        Path text = save("2026-03-02.txt", fixture("server.txt"));
        Path extended = save("2026-03-01.afdo", fixture("extended.afdo"));
        assertThat(read(written(sum(text, extended), "sum.afdo"))
                        .header()
                        .facts()
                        .table("afdo.symbols"))
                .containsOnlyKeys("never_ran", "serve");
        assertThatThrownBy(() -> sum(text, save("hashed.afdo", fixture("packed.afdo"))))
                .hasMessageContaining("autofdo (md5)");
    }

    @Test
    void textAsAnEditorSavesItReadsAlike() throws IOException {
        String text = new String(fixture("server.txt"), UTF_8);
        Profile clean = read(text);
        assertThat(read(text.replace("\n", "\r\n"))).isEqualTo(clean);
        assertThat(read(text.getBytes(UTF_16))).isEqualTo(clean);
        assertThat(read("\uFEFF# by hand\n\n" + text.replace("\n", "  \n\n  # note\n")))
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[main:3 @ f]:9:1; 1: 9;          | context-sensitive",
                "f:9:1; 1: 9; !Attributes: 2;     | context-sensitive",
                "f:9:1; 1: 9; !CFGChecksum: 77;   | probe-based",
                "f:9:1; 1: 9; 1: vtables _ZTV1A:9;| vtable counts",
                "f:9:1; 1: 9; !Flat;              | !Flat",
                "f:9:1; 1: 9;  2: 1;              | line 3: the line is not indented",
                "f:9:1; 1: 9;\t2: 1;              | line 3: the line is not indented",
                "f:9:1; 1: 9; 2: 1 g;             | line 3: expected a call target",
                "f:9:1; 1: 9; 2: -1;              | line 3: expected a count",
                "f:9:1; 1: 9; 4294967296: 1;      | line 3: 4294967296 is too large",
                "f:9:1; 1: 9;g:9;                 | line 3: expected a function",
                "f:9:1; 1: 9; 2: 1                | line 3: the last line has no line end"
            })
    void textThatCannotBeCarriedWholeIsRefused(String lines, String cause) {
        assertRefused(lines.replace(';', '\n')).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 33, context-sensitive",
        "1, 36, context-sensitive",
        "1, 37, vtable counts",
        "5, 32, probe-based",
        "5, 33, context-sensitive",
        "2, 40, LLVM 22 does not have",
        "9, 1, LLVM 22 does not have"
    })
    void aSectionOrFlagThatCannotBeCarriedIsRefused(int kind, int bit, String cause) {
        assertRefused(section(kind, 1L << bit, new ByteWriter())).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "82e4d0b1f4c994a85367, compact binary form",
        "84e4d0b1f4c994a85368, version 104",
        "616463670200000000000000000000aa, GCC's form"
    })
    void otherFormsAreRefusedByName(String start, String cause) {
        assertRefused(HexFormat.of().parseHex(start)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain.afdo", "extended.afdo", "packed.afdo"})
    void aBinaryFileThatIsCutAnywhereIsRefused(String name) throws IOException {
        byte[] whole = fixture(name);
        for (int length = 1; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length));
        }
    }

    @Test
    void nestingIsCarriedUpToItsLimit() throws IOException {
        assertThat(written(read(nested(Place.MAX_DEPTH - 2)), "deep.afdo")).hasContent(nested(Place.MAX_DEPTH - 2));
        assertRefused(nested(Place.MAX_DEPTH - 1)).hasMessageContaining("nest past the limit of 200");
        ByteWriter endless = plain("f").varint(0);
        for (int i = 0; i < 100_000; i++) {
            endless.bytes(new byte[] {0, 9, 0, 1, 1, 0});
        }
        assertRefused(endless.toByteArray()).hasMessageContaining("nest past the limit of 200");
    }

    @Test
    void aSmallFileCannotStandForAHugeOne() {
        assertRefused(section(32, 1, new ByteWriter().varint(1L << 29).varint(1).zeros(1)))
                .hasMessageContaining("unpack past the limit");
        assertRefused(plain("f".repeat(100_000)).zeros(5 * 1000).toByteArray())
                .hasMessageContaining("names expand past the limit");
    }

    private static String nested(int calls) {
        return IntStream.rangeClosed(1, calls)
                        .mapToObj(depth -> " ".repeat(depth) + "1: g:9\n")
                        .collect(Collectors.joining("", "f:9:1\n", ""))
                + " ".repeat(calls + 1) + "1: 9 h:9\n";
    }

    /** Starts a plain file with an empty summary and one name. */
    private static ByteWriter plain(String name) {
        return new ByteWriter()
                .varint(EXTENDED | 0xff)
                .varint(103)
                .zeros(6)
                .varint(1)
                .terminated(name);
    }

    private static byte[] section(int kind, long flags, ByteWriter content) {
        return new ByteWriter()
                .varint(EXTENDED)
                .varint(103)
                .fixed(8, 1, kind, flags, 50, content.size())
                .bytes(content)
                .toByteArray();
    }

    private static Profile sum(Path... files) {
        return ProfileSum.of(Arrays.stream(files)
                .map(file -> ProfileSource.of(file.toString(), read(file)))
                .toList());
    }

    private Path written(Profile profile, String name) {
        ProfileOutput.to(folder.resolve(name)).write(profile);
        return folder.resolve(name);
    }

    /** Returns each section that has content and flags, with those. */
    private List<String> flags(Path file) throws Exception {
        return llvm("show", "--show-sec-info-only", file)
                .lines()
                .filter(line -> line.matches(".*Flags: \\{.+}") && !line.contains("Size: 0,"))
                .map(line -> line.replaceAll("Offset.*Flags", ""))
                .toList();
    }

    private String llvm(String command, Object... arguments) throws Exception {
        List<Object> words = new ArrayList<>(List.of(Tools.require("llvm-profdata"), command, "--sample"));
        words.addAll(List.of(arguments));
        return Tools.run(folder, words.toArray());
    }
}
