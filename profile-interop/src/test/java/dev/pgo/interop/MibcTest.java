package dev.pgo.interop;

import static dev.pgo.interop.AssemblyBuilder.POP;
import static dev.pgo.interop.Mibcs.BLOCK_INT;
import static dev.pgo.interop.Mibcs.EDGE_INT;
import static dev.pgo.interop.Mibcs.EDGE_LONG;
import static dev.pgo.interop.Mibcs.TYPES;
import static dev.pgo.interop.Mibcs.record;
import static dev.pgo.interop.Mibcs.single;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.AssemblyBuilder.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MibcTest extends Fixtures {
    @Test
    void readsEdgesAndEveryKindOfHistogram() {
        MethodProfile total = method(read(Mibcs.sample()), "Shop.Cart.Total(string)");
        assertThat(edges(total)).isEqualTo(Map.of("0>20", 4_294_967_295L, "9>0", 700L, "9>20", 5_000_000_000L));
        assertThat(total.shape().counterCount()).isEqualTo(3);
        assertThat(sites(total))
                .containsExactly(
                        "receiver@12 Shop.Book=20 Shop.Shelf<int>=8 other=2",
                        "receiver@18 Shop.Book=24 other=8",
                        "callTarget@14 Shop.Shelf<int>.Add<string>(int, string)=2",
                        "value@16 0=1 16=1 64=2");
        assertThat(total.shape().sites()).allMatch(Site::sampled);
        assertThat(total.shape().sites()).extracting(Site::interfaceCall).containsExactly(true, false, false, false);
    }

    @Test
    void readsBlocksRunsAndMethodsWithoutData() {
        Profile profile = read(Mibcs.sample());
        MethodProfile add = method(profile, "Shop.Shelf<int>.Add<string>(int, string)");
        assertThat(add.shape().blocks()).extracting(Block::offset).containsExactly(0, 7);
        assertThat(add.counts().values()).containsExactly(40, 2);
        assertThat(method(profile, "Shop.Cart.Clear()").shape().counterCount()).isZero();
        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.DOTNET);
        assertThat(profile.header().runs()).isEqualTo(3);
        assertThat(profile.header().labels()).isEqualTo(Map.of("os", "Linux"));
        assertThat(sites(method(profile, "Shop.Cart.Clear()")))
                .containsExactly("call@-2 other=3", "call@-1 Shop.Cart.Total(string)=12");
        assertThat(profile.header().notes()).isEmpty();
    }

    @Test
    void zippedAndBareAreOneProfileWhateverTheEntryIsCalled() throws IOException {
        Profile bare = read(Mibcs.sample());
        assertThat(read(zip(Mibcs.sample(), "renamed.mibc.dll"))).isEqualTo(bare);
        assertThat(read(zip(Mibcs.sample(), "README", "a.mibc.DLL"))).isEqualTo(bare);
        assertThat(read(gzip(Mibcs.sample()))).isEqualTo(bare);
    }

    @Test
    void aRecordKeepsTheFieldsThatItsMaskLeavesOut() {
        byte[] masked = single(record(0, EDGE_INT, 1, 5, 10), List.of(8, 9, 20), List.of(1, 5, 30));
        assertThat(edges(read(masked).methods().get(0))).isEqualTo(Map.of("0>5", 10L, "0>9", 20L, "5>9", 30L));
    }

    @Test
    void theSchemaIsTheSetOfCounterKeys() {
        long schema = schema(record(0, EDGE_INT, 1, 5, 10), record(5, EDGE_INT, 1, 0, 3));
        assertThat(schema(record(5, EDGE_LONG, 1, 0, 99), record(0, EDGE_LONG, 1, 5, 0), record(2, TYPES, 1, 0, 0)))
                .as("other order, width, counts and sites")
                .isEqualTo(schema);
        assertThat(List.of(
                        schema,
                        schema(record(0, EDGE_INT, 1, 5, 10)),
                        schema(record(0, EDGE_INT, 1, 6, 10), record(5, EDGE_INT, 1, 0, 3)),
                        schema(record(0, BLOCK_INT, 1, 0, 10), record(5, BLOCK_INT, 1, 0, 3))))
                .doesNotHaveDuplicates();
    }

    @Test
    void passesOverKindsOfANewerRuntimeAndSaysSo() {
        Profile profile = read(single(record(0, 20 * 64 + 1, 2, 0, 7, 8), record(0, BLOCK_INT, 1, 0, 4)));
        assertThat(profile.total()).isEqualTo(4);
        assertThat(profile.header().notes()).singleElement().asString().contains("does not know");
    }

    @Test
    void readsTablesAndHeapsThatNeedWideIndices() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        List<Object> group = new ArrayList<>();
        Token last = null;
        for (int i = 0; i < 33_000; i++) {
            last = assembly.member(assembly.type("Big", "T" + i), "Run", Mibcs.noParameters());
            group.add(List.of(last, POP));
        }
        group.add(Mibcs.entry(assembly.instance(last, Blob.of(0x0A, 1, Mibcs.INT)), record(0, BLOCK_INT, 1, 0, 6)));
        Profile profile = read(assembly.profile(group));
        assertThat(profile.methods()).hasSize(33_001);
        assertThat(method(profile, "Big.T32999.Run<int>()").counts().values()).containsExactly(6);
    }

    @Test
    void refusesEveryCut() throws IOException {
        for (byte[] whole : List.of(Mibcs.sample(), zip(Mibcs.sample(), "a.mibc.dll"))) {
            for (int length = 4; length < whole.length; length++) {
                assertRefused(Arrays.copyOf(whole, length)).hasMessageContaining("byte");
            }
        }
    }

    @Test
    void refusesWhatPointsNowhereWithThePlace() {
        assertRefused(single(record(0, TYPES, 1, 0, new Token(0x01000063))))
                .message()
                .containsPattern("byte \\d+: token 0x1000063 points to no row");
        assertRefused(new AssemblyBuilder().profile(new Token(0x04000001), POP))
                .hasMessageContaining("token 0x4000001");
        assertRefused(single(record(0, TYPES, 3, 0, 0))).hasMessageContaining("expected a histogram's slot");
        assertRefused(single(record(0, TYPES, Integer.MAX_VALUE, 0))).hasMessageContaining("limit is 1,000,000");
        assertRefused(single(Blob.of(0x58))).hasMessageContaining("instruction 0x58");
    }

    @Test
    void refusesOtherAssembliesAndZips() throws IOException {
        assertRefused(new AssemblyBuilder().build()).hasMessageContaining("not a .mibc profile");
        assertRefused(zip(Mibcs.sample(), "a.mibc", "b.mibc")).hasMessageContaining("unpack it");
        assertRefused(zip(new byte[100], "A.class")).hasMessageContaining("not a .NET assembly");
    }

    private long schema(Object... records) {
        return read(single(records)).methods().get(0).shape().schema();
    }
}
