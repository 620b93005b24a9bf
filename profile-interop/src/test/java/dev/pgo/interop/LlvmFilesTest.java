package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM's binary files, held to what clang and LLVM made. See make.sh beside the fixtures. */
class LlvmFilesTest extends Fixtures {
    private static final int HEADER_AND_SUMMARY = 72 + 448;

    static byte[] fixture(String name) throws IOException {
        try (InputStream in = LlvmFilesTest.class.getResourceAsStream("llvm/" + name)) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"llvm14", "llvm18", "llvm22", "32-bit", "vtables", "front-end", "bytes", "context"})
    void twoRawRunsAddUpToWhatLlvmMadeOfThem(String name) throws IOException {
        Profile ours = sum(fixture(name + ".profraw"), fixture(name + ".profraw"));
        Profile text = read(fixture(name + ".proftext"));
        for (Profile each : List.of(ours, read(fixture(name + ".profdata")), read(write(ours, "a.profdata")))) {
            assertThat(each.methods()).isEqualTo(text.methods());
            assertThat(each.header().dialect()).isEqualTo(text.header().dialect());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"llvm18", "llvm22", "vtables", "context"})
    void theTextIsLlvmsToTheByte(String name) throws IOException {
        assertThat(write(read(fixture(name + ".profdata")), "a.proftext"))
                .hasBinaryContent(fixture(name + ".proftext"));
    }

    @Test
    void countsAreThoseOfTheProgram() throws IOException {
        Profile profile = read(fixture("vtables.profraw"));
        assertThat(sites(method(profile, "_Z7measureRK5Shapei")))
                .containsExactly(
                        "receiver@0 _ZTV5Strip=200 _ZTV6Square=400",
                        "callTarget@0 _ZNK5Strip4areaEi=200 _ZNK6Square4areaEi=400");
        assertThat(sites(method(profile, "main")))
                .contains(
                        "callTarget@0 ** External Symbol **=200 ** External Symbol ** 2=100 shapes.cpp;_ZL5twicei=300");
        assertThat(sites(method(profile, "_Z4copyi"))).containsExactly("value@0 3=120 8=480");
    }

    @ParameterizedTest
    @CsvSource({"llvm14, 40", "llvm18, 64", "llvm22, 72", "front-end, 72"})
    void theVersionAndTheSummaryAreLlvms(String name, int summaryAt) throws IOException {
        byte[] theirs = fixture(name + ".profdata");
        byte[] ours = Files.readAllBytes(write(read(write(read(theirs), "a.prof")), "a.profdata"));
        assertThat(ours).startsWith(Arrays.copyOf(theirs, 16));
        assertThat(Arrays.copyOfRange(ours, summaryAt, summaryAt + 448))
                .isEqualTo(Arrays.copyOfRange(theirs, summaryAt, summaryAt + 448));
    }

    @ParameterizedTest
    @CsvSource({
        "llvm14.profraw, 7",
        "llvm18.profraw, 11",
        "llvm22.profraw, 12",
        "llvm23.profraw, 12",
        "front-end23.profdata, 13",
        "llvm22.proftext, 7",
        "front-end.proftext, 11",
        "vtables.proftext, 12"
    })
    void anInputWithoutAnIndexedVersionGetsOneThatItsCompilerReads(String name, int version) throws IOException {
        assertThat(Files.readAllBytes(write(read(fixture(name)), "a.profdata"))[8])
                .isEqualTo((byte) version);
    }

    @ParameterizedTest
    @CsvSource({"0x0abcdef987654321, 13", "0x9abcdef987654321, 7", "0x458, 7"})
    void frontEndHashesThatClang22MaskedNeedVersion13(String hash, int version) throws IOException {
        assertThat(Files.readAllBytes(write(read("f\n" + hash + "\n1\n5\n"), "a.profdata"))[8])
                .isEqualTo((byte) version);
    }

    @Test
    void binaryIdsAreCarriedAndTemporalTracesAreSaidToBeLost() throws IOException {
        Profile raw = read(fixture("llvm22.profraw"));
        assertThat(read(write(raw, "a.profdata")).header().facts().table("llvm.binary-ids"))
                .hasSize(2)
                .isEqualTo(read(fixture("llvm22.profdata")).header().facts().table("llvm.binary-ids"));
        assertThat(read(fixture("bytes.profraw")).header().notes().toString()).contains("temporal traces");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.profdata", "a.proftext"})
    void whatNoLlvmFileHasIsNoLoss(String name) throws IOException {
        Profile sum = sum(fixture("llvm14.profraw"), fixture("llvm14.profraw"));
        assertThat(ProfileOutput.to(folder.resolve(name)).write(sum)).isEmpty();
    }

    @Test
    void clang23sFilesHoldWhatClang22sDo() throws IOException {
        Profile ir = sum(fixture("llvm23.profraw"), fixture("llvm23.profraw"));
        for (String name : List.of("main", "library", "_Z4copyi", "_Z7measureRK5Shapei")) {
            assertThat(method(ir, name)).isEqualTo(method(read(fixture("llvm22.proftext")), name));
        }
        Profile raw = sum(fixture("front-end23.profraw"), fixture("front-end23.profraw"));
        assertThat(write(read(fixture("front-end23.profdata")), "a.proftext"))
                .hasSameTextualContentAs(write(raw, "b.proftext"))
                .content()
                .contains("$1\n# Bitmap Byte Values:\n0x7\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 6})
    void anOldIndexedFileKeepsItsVersion(int version) throws IOException {
        Profile old = read(fixture("version" + version + ".profdata"));
        // LLVM 5 took the text's "** External Symbol **", which only main has, for a name.
        assertThat(old.methods())
                .hasSize(9)
                .containsAll(read(fixture("llvm14.proftext"))
                        .filter(each -> !each.name().equals("main"))
                        .methods());
        assertThat(Files.readAllBytes(write(old, "a.profdata"))[8]).isEqualTo((byte) version);
    }

    @ParameterizedTest
    @CsvSource({
        "llvm22.profdata, llvm14.profraw, 7",
        "llvm14.profraw, llvm22.profdata, 13",
        "llvm23.profraw, llvm18.profraw, 11",
        "vtables.profraw, llvm18.profraw, 11"
    })
    void theNewestInputDecidesTheVersion(String older, String newer, int version) throws IOException {
        save("days/2026-03-01/a", fixture(older));
        save("days/2026-03-02/a", fixture(newer));
        assertThat(versionOfDays()).isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource({"0x9abcdef987654321, 0x0abcdef987654321, 13", "0x0abcdef987654321, 0x9abcdef987654321, 7"})
    void theNewestInputDecidesHowFrontEndCodeIsHashed(String older, String newer, int version) throws IOException {
        save("days/2026-03-01/a", "gone\n" + older + "\n1\n5\nf\n" + older + "\n1\n5\n");
        save("days/2026-03-02/a", "f\n" + newer + "\n1\n5\n");
        assertThat(versionOfDays()).isEqualTo(version);
    }

    private int versionOfDays() throws IOException {
        Profile sum =
                ProfileSum.of(new ProfileInputs().resolve(folder.resolve("days").toString()));
        Path file = write(sum, "a.profdata");
        assertThat(read(file).total()).isEqualTo(sum.total());
        return Files.readAllBytes(file)[8];
    }

    @Test
    void aSumThatOverflowsIsNoMarker() {
        byte[] run = ":ir\nf\n1\n2\n10000000000000000000\n9223372036854775807\n".getBytes(UTF_8);
        Profile written = read(write(sum(run, run), "a.profdata"));
        assertThat(method(written, "f").counts().values()).containsExactly(-3, -3);
        assertThat(written.header().notes()).isEmpty();
    }

    @Test
    void runsThatWereAddedUpInOneFileAreSaidToHaveLostTheirCallTargets() throws IOException {
        assertThat(read(fixture("six-runs.profraw")).header().notes())
                .singleElement()
                .asString()
                .contains("%m", "%p");
        // It too calls targets that have no name.
        assertThat(read(fixture("llvm22.profraw")).header().notes()).isEmpty();
    }

    @Test
    void bitmapsAreUnitedBitByBit() throws IOException {
        assertThat(write(read(fixture("front-end.profraw")), "a.proftext"))
                .content()
                .contains("$1\n# Bitmap Byte Values:\n0x7\n");
        Profile both = sum("f\n1\n1\n5\n$2\n0x3\n0\n".getBytes(UTF_8), "f\n1\n1\n5\n$2\n0x6\n0x80\n".getBytes(UTF_8));
        assertThat(write(read(write(both, "a.profdata")), "a.proftext"))
                .content()
                .contains("10\n# Num Bitmap Bytes:\n$2\n# Bitmap Byte Values:\n0x7\n0x80\n");
    }

    @Test
    void aTargetKeepsItsKeyWhereTheFileHasNoNameForIt() throws IOException {
        // The low half of the MD5 of "a", which RFC 1321 gives as 0cc175b9c0f1b6a831c399e269772661.
        Profile indexed = read(write(read(":ir\nf\n1\n1\n5\n1\n0\n1\n1\na:5\n"), "a.profdata"));
        assertThat(sites(method(indexed, "f"))).containsExactly("callTarget@0 md5:a8b6f1c0b975c10c=5");
        assertThat(write(indexed, "b.profdata")).hasSameBinaryContentAs(folder.resolve("a.profdata"));
    }

    @Test
    void aSiteKeepsItsMostFrequentValues() {
        String values =
                IntStream.rangeClosed(1, 300).mapToObj(i -> i + ":" + i + "\n").collect(Collectors.joining());
        Path file = folder.resolve("a.profdata");
        assertThat(ProfileOutput.to(file).write(read(":ir\nf\n1\n1\n5\n1\n1\n1\n300\n" + values)))
                .singleElement()
                .asString()
                .contains("255");
        assertThat(method(read(file), "f").counts().site(0).total()).isEqualTo((46 + 300) * 255 / 2);
    }

    @Test
    void contextSensitiveRecordsMergeWithPlainOnesAndStayApart() throws IOException {
        Profile plain = read(fixture("llvm22.profdata"));
        Profile context = read(fixture("context.profdata"));
        Profile both = read(write(sum(fixture("llvm22.profdata"), fixture("context.profdata")), "a.profdata"));
        assertThat(both.header().dialect()).isEqualTo("csir");
        assertThat(names(both)).doesNotHaveDuplicates().contains("main", "main [cs]");
        assertThat(ContextSensitive.total(both)).isEqualTo(context.total());
        for (var part : Map.of("#plain", plain, "#cs", context).entrySet()) {
            assertThat(read(folder.resolve("a.profdata" + part.getKey())).methods())
                    .isEqualTo(part.getValue().methods());
        }
        assertThat(both.total()).isEqualTo(plain.total() + context.total());
        assertThat(Arrays.copyOfRange(Files.readAllBytes(folder.resolve("a.profdata")), 72, HEADER_AND_SUMMARY + 448))
                .startsWith(Arrays.copyOfRange(fixture("llvm22.profdata"), 72, HEADER_AND_SUMMARY))
                .endsWith(
                        Arrays.copyOfRange(fixture("context.profdata"), HEADER_AND_SUMMARY, HEADER_AND_SUMMARY + 448));
    }

    @Test
    void contextSensitiveRecordsThatAnEarlierReleaseStoredGetTheirNames() {
        Profile unnamed = read(":ir\nf\n0x1000000000000007\n1\n5\n");
        Path stored = write(
                unnamed.withHeader(unnamed.header().toBuilder().dialect("csir").build()), "old.prof");
        assertThat(names(read(stored))).containsExactly("f [cs]");
    }

    @ParameterizedTest
    @CsvSource({"18446744073709551615, hot", "18446744073709551614, warm"})
    void aMarkerIsNoCountAndComesBackAsAMarker(String marker, String word) throws IOException {
        byte[] marked = (":ir\nf\n1\n1\n900\nunseen\n2\n2\n" + marker + "\n0\n").getBytes(UTF_8);
        Profile sum = read(write(read(write(sum(marked, marked), "a.prof")), "a.profdata"));
        assertThat(sum.total()).isEqualTo(1800);
        assertThat(sum.header().notes().toString()).contains("unseen as " + word);
        assertThat(write(sum, "a.proftext")).content().contains("# Counter Values:\n" + marker + "\n0\n");
    }

    @Test
    void filesOfOneBuildShareTheirShapesInEitherFormat() throws IOException {
        save("a.profraw", fixture("llvm22.profraw"));
        save("b.profdata", fixture("llvm22.profdata"));
        List<Chunk> chunks = new ProfileInputs()
                .resolve(folder.toString()).stream()
                        .map(source -> source.read().chunks().get(0))
                        .toList();
        assertThat(chunks.get(1).shapes()).isSameAs(chunks.get(0).shapes());
    }

    @Test
    void whatOneReaderReadBeforeLeavesNoTraceInAFile() {
        Random random = new Random(1);
        ProfileInputs shared = new ProfileInputs();
        for (int build = 0; build < 12; build++) {
            StringBuilder text = new StringBuilder(build % 4 == 3 ? ":csir\n" : ":ir\n");
            for (int function = 0; function < 600; function++) {
                // Every other build has the functions of the first, and the rest edit or lack a few.
                int edit = build % 2 == 0 ? 9 : random.nextInt(200);
                long hash = (long) (function % 2) << 60 | (edit == 0 ? 2 : 1);
                if (edit != 1) {
                    text.append("f%d\n%d\n%s%d\n".formatted(function, hash, edit == 2 ? "2\n7\n" : "1\n", build));
                }
            }
            Profile expected = read(text.toString());
            Path file = write(expected, build + ".profdata");
            assertThat(shared.resolve(file.toString()).get(0).read().methods()).isEqualTo(expected.methods());
        }
    }

    @Test
    void rawFilesJoinedEndToEndAddUp() throws IOException {
        byte[] run = fixture("llvm22.profraw");
        assertThat(read(gzip(new Blob().add(run).add(run).toByteArray())).methods())
                .isEqualTo(read(fixture("llvm22.proftext")).methods());
    }

    @Test
    void readsARawFileOfABigEndianMachine() {
        ByteBuffer raw = ByteBuffer.allocate(200).order(ByteOrder.BIG_ENDIAN);
        for (long word : new long[] {0xff6c70726f667281L, 1L << 56 | 8, 0, 1, 0, 2, 0, 3, 4096, 0, 1}) {
            raw.putLong(word);
        }
        raw.putLong(0xa8b6f1c0b975c10cL).putLong(77).putLong(4096).putLong(0).putLong(0);
        raw.putInt(2).putShort((short) 0).putShort((short) 1).putLong(500).putLong(3);
        raw.put(new byte[] {1, 0, 'a', 0, 0, 0, 0, 0});
        raw.putInt(40)
                .putInt(1)
                .putInt(1)
                .putInt(1)
                .putLong(1L << 56)
                .putLong(16)
                .putLong(500);
        Profile profile = read(raw.array());
        assertThat(method(profile, "a").counts().values()).containsExactly(500, 3);
        assertThat(sites(method(profile, "a"))).containsExactly("value@0 16=500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"vtables.profraw", "vtables.profdata", "llvm14.profdata"})
    void refusesEveryCut(String name) throws IOException {
        byte[] whole = fixture(name);
        for (int length = 8; length < whole.length; length += 3) {
            assertRefused(Arrays.copyOf(whole, length)).message().containsPattern("byte \\d+: .*cut short");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "llvm22.profraw, 8, 12, 'version 12, and pgo reads 8 to 11'",
        "llvm22.profdata, 8, 2, 'version 2, and pgo reads 3 to 14'",
        "llvm22.profraw, 15, 9, --debug-info",
        "llvm22.profraw, 29, 1, it ends inside the functions",
        "llvm22.profdata, 13, 1, a flag that pgo does not know",
        "llvm22.profdata, 547, 33, does not match its checksum"
    })
    void refusesAFaultByItsByte(String name, int at, byte value, String message) throws IOException {
        byte[] bytes = fixture(name);
        bytes[at] = value;
        assertRefused(bytes).hasMessageContaining(message).message().containsPattern("byte \\d+: ");
    }

    @Test
    void refusesAFilePastTheLimitWithoutReadingIt() throws IOException {
        Path file = save("large.profdata", fixture("llvm22.profdata"));
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((1L << 30) + 1);
        }
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("limit of 1 GiB");
    }

    private Profile sum(byte[] a, byte[] b) {
        return ProfileSum.of(new ProfileInputs()
                .resolve(List.of(save("a", a).toString(), save("b", b).toString())));
    }

    private Path write(Profile profile, String name) {
        ProfileOutput.to(folder.resolve(name)).write(profile);
        return folder.resolve(name);
    }
}
