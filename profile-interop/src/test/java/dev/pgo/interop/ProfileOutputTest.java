package dev.pgo.interop;

import static dev.pgo.interop.JvmProfiles.TOTAL;
import static dev.pgo.interop.JvmProfiles.loop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.UnknownFieldSet;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class ProfileOutputTest extends Fixtures {
    @Test
    void anIprofKeysBranchesAndCallsByTheirInstruction() throws IOException {
        Path file = folder.resolve("new/OUT.IPROF");
        List<String> dropped = ProfileOutput.to(file).write(JvmProfiles.phased());
        assertThat(Files.readString(file).replace("\"", "")).isEqualToIgnoringWhitespace("""
                        {version: 1.0.0,
                         types: [{id: 0, name: boolean}, {id: 1, name: byte}, {id: 2, name: short}, {id: 3, name: char},
                                 {id: 4, name: int}, {id: 5, name: float}, {id: 6, name: long}, {id: 7, name: double},
                                 {id: 8, name: void}, {id: 9, name: shop.Cart}, {id: 10, name: [Lshop.Item;},
                                 {id: 11, name: shop.Book}],
                         methods: [{id: 1, name: total, signature: [9, 6, 10, 0]}],
                         callCountProfiles: [{ctx: 1:0, records: [11]}],
                         conditionalProfiles: [{ctx: 1:5, records: [8, 0, 44, 20, 1, 11]}],
                         virtualInvokeProfiles: [{ctx: 1:9, records: [11, 33]}]}""");
        assertThat(dropped.toString())
                .contains("phases", "block counts", "1 method that never ran", "1 allocation site")
                .contains("counted as other", "not measured");
    }

    @Test
    void anIprofTakesTheHottestSchemaOfAMethod() {
        Path file = folder.resolve("a.iprof");
        assertThat(ProfileOutput.to(file)
                        .write(JvmProfiles.of(loop(TOTAL, 1, 2), loop(TOTAL, 2, 7), loop(TOTAL, 3, 1))))
                .anyMatch(phrase -> phrase.startsWith("2 records of other builds"));
        assertThat(method(read(file), TOTAL).counts().entries()).isEqualTo(7);
    }

    @Test
    void anIprofNamesArrayReceiversAsTheJvmDoes() {
        Counts loop = loop(TOTAL, 1, 1);
        Histogram arrays = new Histogram(List.of(new Value("int[]", 3), new Value("shop.Book[][]", 1)), 0);
        Path file = folder.resolve("a.iprof");
        ProfileOutput.to(file)
                .write(JvmProfiles.of(Counts.of(loop.shape(), loop.values(), List.of(arrays, Histogram.EMPTY))));
        assertThat(sites(method(read(file), TOTAL))).containsExactly("receiver@9 [I=3 [[Lshop.Book;=1");
    }

    @Test
    void aCountPastTheSignedRangeIsCappedAndSaid() {
        Path file = folder.resolve("a.iprof");
        assertThat(ProfileOutput.to(file)
                        .write(JvmProfiles.of(loop(TOTAL, 1, 1L << 61)))
                        .toString())
                .contains("1 count in part");
        assertThat(edges(method(read(file), TOTAL))).containsEntry("5>8", Long.MAX_VALUE);
    }

    /** Decodes by the field numbers of pprof's profile.proto. */
    @Test
    void pprofHasASampleForEachLineAndPhase() throws IOException {
        Path file = folder.resolve("a.pb.gz");
        assertThat(ProfileOutput.to(file).write(JvmProfiles.phased()).toString())
                .contains("1 receiver site", "1 method without counts");
        UnknownFieldSet pprof;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            pprof = UnknownFieldSet.parseFrom(in);
        }
        List<String> strings = pprof.getField(6).getLengthDelimitedList().stream()
                .map(text -> text.toStringUtf8())
                .toList();
        List<UnknownFieldSet> locations = messages(pprof, 4);
        List<String> samples = new ArrayList<>();
        for (UnknownFieldSet sample : messages(pprof, 2)) {
            List<Integer> lines = new ArrayList<>();
            for (long id : sample.getField(1).getVarintList()) {
                lines.add(number(messages(locations.get((int) id - 1), 4).get(0), 2));
            }
            String phase = strings.get(number(messages(sample, 3).get(0), 2));
            samples.add(phase + " " + lines + " " + sample.getField(2).getVarintList());
        }
        assertThat(strings.get(0)).isEmpty();
        assertThat(messages(pprof, 1))
                .extracting(type -> strings.get(number(type, 1)))
                .containsExactly("counts", "entries", "alloc_objects", "alloc_space", "calls");
        assertThat(messages(pprof, 5))
                .extracting(function -> strings.get(number(function, 2)) + " " + strings.get(number(function, 4)))
                .startsWith(TOTAL + " shop/Cart.java");
        assertThat(pprof.getField(9).getVarintList()).containsExactly(1_000_000_000_000L);
        assertThat(samples)
                .containsExactly(
                        "startup [10] [1, 1, 0, 0, 0]",
                        "startup [11] [9, 0, 0, 0, 0]",
                        "startup [12] [0, 0, 4, 96, 0]",
                        "startup [13] [1, 0, 0, 0, 0]",
                        "steady [10] [10, 10, 0, 0, 0]",
                        "steady [11] [90, 0, 0, 0, 0]",
                        "steady [12] [0, 0, 40, 960, 0]",
                        "steady [13] [10, 0, 0, 0, 0]",
                        "startup [0, 12] [0, 0, 0, 0, 3]",
                        "startup [0, 12] [0, 0, 0, 0, 1]",
                        "steady [0, 12] [0, 0, 0, 0, 30]",
                        "steady [0, 12] [0, 0, 0, 0, 10]");
    }

    @Test
    void anotherToolchainsFormatIsRefusedAndTheOldFileKept() {
        Path text = save("a.proftext", "old");
        Path json = save("a.iprof", "old");
        Profile llvm = read(PROFTEXT);
        assertThatThrownBy(() -> ProfileOutput.to(text).write(JvmProfiles.phased()))
                .hasMessageContaining("is LLVM's format, and cannot hold a jvm profile");
        assertThatThrownBy(() -> ProfileOutput.to(json).write(llvm)).hasMessageContaining("is GraalVM's format");
        assertThat(text).hasContent("old");
        assertThat(json).hasContent("old");
    }

    @Test
    void anEndingThatNamesNoFormatIsRefused() {
        assertThatThrownBy(() -> ProfileOutput.to(folder.resolve("a.txt")))
                .hasMessageContaining("unknown output format");
        assertThatThrownBy(() -> ProfileOutput.to(folder.resolve("a.jfr"))).hasMessageContaining("does not write it");
        assertThat(folder).isEmptyDirectory();
    }

    private static List<UnknownFieldSet> messages(UnknownFieldSet parent, int field) throws IOException {
        List<UnknownFieldSet> messages = new ArrayList<>();
        for (var bytes : parent.getField(field).getLengthDelimitedList()) {
            messages.add(UnknownFieldSet.parseFrom(bytes));
        }
        return messages;
    }

    private static int number(UnknownFieldSet message, int field) {
        return message.getField(field).getVarintList().get(0).intValue();
    }
}
