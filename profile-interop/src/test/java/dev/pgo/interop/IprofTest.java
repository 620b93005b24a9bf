package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IprofTest extends Fixtures {
    private static final String TOTAL = "shop.Cart.total(ILshop/Cart$$Lambda.0x01;)I";

    @Test
    void sumsEntriesBranchesAndReceiversOverContexts() {
        Profile profile = read(IPROF);
        MethodProfile total = method(profile, TOTAL);
        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.GRAALVM);
        assertThat(names(profile)).containsExactly("shop.Cart.main([Ljava/lang/String;)V", TOTAL);
        assertThat(total.counts().entries()).isEqualTo(5_000_000_030L);
        assertThat(edges(total)).isEqualTo(Map.of("5>8", 22L, "5>20", 11L, "20>-1", 9L, "20>44", 6L, "20>50", 7L));
        assertThat(total.counts().total()).isEqualTo(5_000_000_030.0 + 55);
        assertThat(sites(total)).containsExactly("receiver@12 shop.Book=17 shop.Größe=5");
        assertThat(total.shape().blocks())
                .filteredOn(block -> block.exit() != Block.Exit.UNKNOWN)
                .extracting(block -> block.offset() + " " + block.exit())
                .containsExactly("5 BRANCH", "20 SWITCH");
    }

    @Test
    void saysWhatItDrops() {
        assertThat(read(IPROF).header().notes().toString()).contains("contexts", "instanceof", "monitor", "sampled");
    }

    @Test
    void fieldsMayComeInAnyOrder() {
        int split = IPROF.indexOf("\"callCountProfiles\"");
        String declarations = IPROF.substring(1, IPROF.lastIndexOf(',', split));
        String counts = IPROF.substring(split, IPROF.lastIndexOf('}'));
        assertThat(read("{" + counts + "," + declarations + "}")).isEqualTo(read(IPROF));
    }

    @Test
    void comesBackFromTheWriterWithTheSameCounts() {
        Path copy = folder.resolve("copy.iprof");
        ProfileOutput.to(copy).write(read(IPROF));
        assertThat(read(copy).methods()).isEqualTo(read(IPROF).methods());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.4.0", "0.10.1", "1.0.0", "1.2.0"})
    void readsVersionsThatOnlyAddFields(String version) {
        assertThat(read(IPROF.replace("1.1.0", version)).methods())
                .isEqualTo(read(IPROF).methods());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1.1.0 | 0.3.0 | version 0.3.0 is older than pgo reads (0.4 to 1.1)",
                "1.1.0 | 2.0.0 | version 2.0.0 is newer",
                "1.1.0 | new | 'new' is not a version number",
                "\"version\" | \"edition\" | it has no \"version\"",
                "\"1:0\" | \"9:0\" | line 18, column 5: callCountProfiles[0]: method id 9 is not in the list",
                "2:5<1:7 | 2:5<9:7 | line 24, column 5: conditionalProfiles[1]: method id 9",
                "[11, 2] | [99, 2] | line 29, column 5: virtualInvokeProfiles[1]: type id 99",
                "[10, 8] | [10, 99] | line 15, column 5: methods[2]: type id 99",
                "[10, 8] | [10] | methods[2]: the signature lacks",
                "\"id\": 3 | \"id\": 2 | methods[2]: id 2 is given twice",
                "2:5<1:7 | 2:5< | conditionalProfiles[1]: the ctx '2:5<' is not",
                "[11, 2] | [11] | must be pairs of type id and count",
                "[30] | [] | must be one count",
                "[30] | [-30] | the count -30 is negative",
                "[30] | [3.5] | expected a whole number",
                "[30] | [99999999999999999999] | expected a whole number below 2^63",
                "[30] | [30,] | line 19, column 36: the JSON is malformed",
                "monitorProfiles | callCountProfiles | Duplicate field 'callCountProfiles'"
            })
    void refusesAFaultByItsPlace(String good, String bad, String message) {
        assertThat(IPROF).contains(good);
        assertRefused(IPROF.replace(good, bad)).hasMessageContaining(message);
    }

    @Test
    void refusesEveryCutAndTrailingData() {
        for (int length = 1; length < IPROF.lastIndexOf('}'); length++) {
            assertRefused(IPROF.substring(0, length)).message().containsPattern("line \\d+, column \\d+: ");
        }
        assertRefused(IPROF.substring(0, IPROF.length() / 2)).hasMessageContaining("cut short");
        assertRefused(IPROF + IPROF).hasMessageContaining("expected the end of the file");
    }
}
