package dev.pgo.interop;

import static dev.pgo.interop.AssemblyBuilder.POP;
import static dev.pgo.interop.Mibcs.BLOCK_INT;
import static dev.pgo.interop.Mibcs.EDGE_INT;
import static dev.pgo.interop.Mibcs.TYPES;
import static dev.pgo.interop.Mibcs.record;
import static dev.pgo.interop.Mibcs.single;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.AssemblyBuilder.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MibcWriterTest extends Fixtures {
    private final List<String> dropped = new ArrayList<>();

    @Test
    void everyKindOfRecordReadsBackAndGivesTheSameBytesAgain() throws IOException {
        Profile profile = read(Mibcs.sample());
        Profile again = rewritten(profile);
        assertThat(again).isEqualTo(profile);
        assertThat(dropped).isEmpty();
        byte[] first = Files.readAllBytes(output());
        rewritten(again);
        assertThat(output()).hasBinaryContent(first);
    }

    @Test
    void writesTablesAndHeapsThatNeedWideIndices() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        List<Object> group = new ArrayList<>();
        for (int i = 0; i < 17_000; i++) {
            int type = assembly.type("Big", "T" + i);
            group.add(List.of(
                    assembly.member(type, "Run", Blob.of(0, 0, Mibcs.CLASS).type(type)), POP));
        }
        Profile profile = read(assembly.profile(group));
        assertThat(rewritten(profile)).isEqualTo(profile);
    }

    @Test
    void aMethodKeepsItsHottestSchemaAndTheCallsOfAll() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        Token total = assembly.member(assembly.type("Shop", "Cart"), "Total", Mibcs.noParameters());
        Token other = assembly.member(assembly.type("Shop", "Tax"), "Rate", Mibcs.noParameters());
        Profile sum = ProfileSum.of(List.of(
                ProfileSource.of("a", read(assembly.profile(total, "WeightedCallData", 1, other, 12, POP))),
                ProfileSource.of("b", read(single(record(0, EDGE_INT, 1, 5, 10)))),
                ProfileSource.of("c", read(single(record(0, EDGE_INT, 1, 6, 3))))));
        assertThat(rewritten(sum).methods()).singleElement().satisfies(method -> {
            assertThat(edges(method)).isEqualTo(Map.of("0>5", 10L));
            assertThat(sites(method)).containsExactly("call@-1 Shop.Tax.Rate()=12");
        });
        assertThat(dropped).anyMatch(phrase -> phrase.startsWith("1 record of other builds"));
    }

    @Test
    void aMethodThatOnlyOneFileHadToTellApartIsAddedUp() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        int cart = assembly.type("Shop", "Cart");
        Profile both = read(assembly.profile(
                Mibcs.entry(assembly.member(cart, "Total", Mibcs.noParameters()), record(0, EDGE_INT, 1, 5, 10)),
                Mibcs.entry(
                        assembly.member(cart, "Total", Blob.of(0x20, 0, Mibcs.INT)), record(0, EDGE_INT, 1, 5, 1))));
        Profile one = read(single(record(0, EDGE_INT, 1, 5, 7)));
        Profile sum = ProfileSum.of(List.of(ProfileSource.of("both", both), ProfileSource.of("one", one)));
        assertThat(rewritten(sum).methods())
                .extracting(method -> method.counts().edge(0))
                .containsExactly(1L, 17L);
    }

    @Test
    void aLargeHistogramKeepsItsSharesAndItsRareValues() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        Token total = assembly.member(assembly.type("Shop", "Cart"), "Total", Mibcs.noParameters());
        List<Object> slots = List.of(
                nCopies(12_288, new Token(assembly.type("", "A"))),
                new Token(assembly.type("", "B")),
                nCopies(4095, 1));
        Profile profile = read(assembly.profile(Mibcs.entry(total, record(3, TYPES, 16_384, 0, slots))));
        assertThat(sites(rewritten(profile).methods().get(0))).containsExactly("receiver@3 A=3072 B=1 other=1024");
    }

    @Test
    void aProfileWithoutSoundIdentitiesIsRefused() {
        Profile profile = read(Mibcs.sample());
        Map<String, String> rows = new HashMap<>(profile.header().facts().table("dotnet rows"));
        rows.replaceAll((key, row) -> "TYPE_SPEC\0 " + key + " ");
        for (Facts facts : List.of(Facts.NONE, profile.header().facts().with("dotnet rows", rows))) {
            assertThatThrownBy(() -> rewritten(profile.withHeader(
                            profile.header().toBuilder().facts(facts).build())))
                    .hasMessageContaining("Give the .mibc files that it was made from");
        }
        assertThat(output()).doesNotExist();
    }

    @Test
    void blockCountsAndEdgeCountsDoNotGoTogetherButEachGoesWithNone() {
        ProfileSource blocks = ProfileSource.of("blocks", read(single(record(0, BLOCK_INT, 1, 0, 9))));
        ProfileSource edges = ProfileSource.of("edges", read(single(record(0, EDGE_INT, 1, 5, 9))));
        ProfileSource none = ProfileSource.of("none", read(single()));
        HeaderSum.requireComparable("none", none.header(), "edges", edges.header());
        assertThatThrownBy(() -> ProfileSum.of(List.of(none, blocks, edges)))
                .hasMessageContainingAll("blocks", "block counts", "edges", "edge counts");
    }

    private Profile rewritten(Profile profile) {
        dropped.addAll(ProfileOutput.to(output()).write(profile));
        return read(output());
    }

    private Path output() {
        return folder.resolve("out.mibc");
    }
}
