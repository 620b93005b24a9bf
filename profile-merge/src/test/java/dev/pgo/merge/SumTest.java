package dev.pgo.merge;

import static dev.pgo.merge.Profiles.bytes;
import static dev.pgo.merge.Profiles.counts;
import static dev.pgo.merge.Profiles.cut;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.histogram;
import static dev.pgo.merge.Profiles.merge;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.source;
import static dev.pgo.merge.Profiles.values;
import static dev.pgo.merge.Profiles.withSite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.LeftOut;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SumTest {
    private static final Site CALL = Site.at(SiteKind.RECEIVER, 0);
    private static final Site SAMPLED = new Site(SiteKind.RECEIVER, 0, 0, -1, 0, "", false, true);

    @Test
    void weighsCountsAndValuesThatOnlyOneInputHas() {
        ProfileSource a = source("a", header(), withSite(10, CALL, histogram("Add", 4, "Sub", 6)));
        ProfileSource b = source("b", header(), withSite(5, CALL, histogram("Add", 5)));

        Profile sum = Merge.run(List.of(new MergeInput(b), new MergeInput(a, 3)), new MergeOptions())
                .profile();

        assertThat(counts(sum, "f").values()).containsExactly(35);
        assertThat(counts(sum, "f").site(0)).isEqualTo(histogram("Add", 17, "Sub", 18));
        assertThat(sum.header().recipe()).isEqualTo("weighted sum");
        assertThat(sum.header().inputs())
                .containsExactly(
                        new Header.Input("a", 3, 30 / 35.0, null, 1), new Header.Input("b", 1, 5 / 35.0, null, 1));
    }

    @Test
    void roundsOnceAndKeepsSmallCountsAboveZero() {
        List<MergeInput> hundredths = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            hundredths.add(new MergeInput(source("run" + i, header(), method("f", 1, i == 0 ? 1 : 0, 0)), 0.01));
        }
        assertThat(values(Merge.run(hundredths, new MergeOptions()))).containsExactly(10, 1, 0);
    }

    @Test
    void takesADecimalWeightAsTyped() {
        MergeInput input = new MergeInput(source("a", header(), method("f", 5, 70_000_000_000_000_000L)), 0.3);
        assertThat(values(Merge.run(List.of(input), new MergeOptions()))).containsExactly(2, 21_000_000_000_000_000L);
    }

    @Test
    void saturatesWithAWarning() {
        ProfileSource a = source("a", header(), method("f", 1L << 55, 1L << 54), method("g", 1));

        MergeResult sum = Merge.run(List.of(new MergeInput(a, 256), new MergeInput(a, 256)), new MergeOptions());

        assertThat(values(sum)).containsExactly(Unsigned.MAX, Long.MIN_VALUE);
        assertThat(Profiles.warnings(sum)).contains("SATURATED f");
    }

    @Test
    void normalizesToTheMeanTotalBeforeWeights() {
        MergeInput small = new MergeInput(source("small", header(), method("f", 100, 0)), 2);
        MergeInput large = new MergeInput(source("large", header(), method("f", 0, 900)));
        MergeInput empty = new MergeInput(source("empty", header(), method("f", 0, 0)));

        MergeResult result = Merge.run(List.of(small, large, empty), new MergeOptions().normalize(true));

        assertThat(values(result)).containsExactly(1000, 500);
        assertThat(Profiles.warnings(result)).containsExactly("EMPTY empty");
    }

    @Test
    void keepsEverySchema() {
        MethodProfile edited = new MethodProfile(
                Counts.of(MethodShape.ofCounters("f", 2, 2, List.of()), new long[] {7, 8}, List.of()));
        Profile sum = Profiles.sum(List.of(source("a", header(), method("f", 1)), source("b", header(), edited)));
        assertThat(sum.methods()).containsExactly(method("f", 1), edited);
    }

    @Test
    void warnsWhereOneSchemaHasTwoLayouts() {
        MergeResult result = merge(
                new MergeOptions(),
                source("a", header(), method("f", 1, 2)),
                source("b", header(), method("f", 9)),
                source("c", header(), method("f", 1, 2)));
        assertThat(values(result)).containsExactly(2, 4);
        assertThat(Profiles.warnings(result)).contains("CONFLICTING f");
    }

    @Test
    void unitesSitesAndMovesThemWithTheirBlocks() {
        Site receiver = new Site(SiteKind.RECEIVER, 0, 12, 1, 0, "a.B.run()V", false, false);
        Site allocation = new Site(SiteKind.ALLOCATION, 0, 15, 1, 0, "", false, false);
        Site wideReceiver = new Site(SiteKind.RECEIVER, 0, 13, 1, 0, "a.B.run()V", false, false);
        Histogram allocated = new Histogram(List.of(new Histogram.Value("int[]", 2, 48)), 0);
        MethodProfile narrow = new MethodProfile(Counts.of(
                twoBlocks(10, List.of(receiver, allocation)),
                new long[] {2, 2},
                List.of(histogram("A", 2), allocated)));
        MethodProfile wide = new MethodProfile(
                Counts.of(twoBlocks(11, List.of(wideReceiver)), new long[] {3, 3}, List.of(histogram("A", 3))));

        MergeResult result =
                merge(new MergeOptions(), source("a", header().memory(true), narrow), source("b", header(), wide));

        Counts sum = counts(result.profile(), "f");
        assertThat(sum.sites()).containsExactly(histogram("A", 5), allocated);
        assertThat(sum.shape().blocks().get(1).offset()).isEqualTo(11);
        assertThat(sum.shape().sites()).extracting(Site::offset).containsExactly(13, 16);
        assertThat(result.profile().header().memory()).isTrue();
        assertThat(Profiles.warnings(result)).singleElement().asString().startsWith("PARTIAL_MEMORY");
    }

    @Test
    void givesEachRunOneVoteAtASampledSite() {
        ProfileSource once = source("once", header(), withSite(10, SAMPLED, histogram("A", 3, "B", 1)));
        ProfileSource thrice = source("thrice", header().runs(3), withSite(9000, SAMPLED, histogram("B", 32)));

        Profile sum = Profiles.sum(List.of(once, thrice));
        Profile normalized =
                merge(new MergeOptions().normalize(true), once, thrice).profile();

        assertThat(counts(sum, "f").site(0)).isEqualTo(histogram("A", 24, "B", 8 + 96));
        // Each input stands for the mean of two runs, whatever factor its counts needed.
        assertThat(counts(normalized, "f").site(0)).isEqualTo(histogram("A", 48, "B", 16 + 64));
    }

    @Test
    void keepsPhasesByNameAndPutsAnUnphasedInputInItsOwn() {
        ProfileSource a = phased("a", List.of(phase("startup", true), phase("steady", false)), 1, 0);
        ProfileSource b =
                phased("b", List.of(phase("startup", true), phase("load", false), phase("steady", true)), 2, 0, 30);

        Profile sum = Profiles.sum(List.of(source("0", header(), method("f", 400)), a, b));

        assertThat(sum.header().phases())
                .containsExactly(
                        phase("startup", true), phase("load", false), phase("steady", true), phase("unphased", true));
        assertThat(sum.methods().get(0).layers())
                .extracting(layer -> layer.counter(0))
                .containsExactly(3L, 0L, 30L, 400L);
    }

    @Test
    void headerKeepsWhatTheInputsAgreeOn() {
        Header.Builder a =
                header("2026-03-02").labels(Map.of("app", "shop", "host", "a")).command(List.of("java", "A"));
        Header.Builder b = header("2026-03-01")
                .labels(Map.of("app", "shop", "host", "b"))
                .runs(4)
                .notes(List.of("late"));
        Skipped huge = new Skipped("a.Huge", "too large");

        Profile sum = Profiles.sum(List.of(
                source("a", a, method("f", 1)),
                ProfileSource.of("b", Profile.of(b.build(), List.of(method("f", 1)), List.of(huge)))));

        assertThat(sum.header().labels()).isEqualTo(Map.of("app", "shop"));
        assertThat(sum.header().command()).isEmpty();
        assertThat(sum.header().runs()).isEqualTo(5);
        assertThat(sum.header().notes()).containsExactly("late");
        assertThat(sum.header().start()).isEqualTo(Times.parse("2026-03-01"));
        assertThat(sum.header().end()).isEqualTo(Times.parse("2026-03-02"));
        assertThat(sum.skipped()).containsExactly(huge);
    }

    @Test
    void refusesAMixOfToolchainsOrDialectsEvenWhenSkipping() {
        ProfileSource jvm = source("a.prof", header(), method("f", 1));
        ProfileSource ir = source("b.proftext", Header.builder(Toolchain.LLVM).dialect("ir"), method("f", 1));
        ProfileSource fe = source("c.proftext", Header.builder(Toolchain.LLVM).dialect("fe"), method("f", 1));

        assertThatThrownBy(() -> merge(new MergeOptions().skipBad(true), jvm, ir))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("a.prof", "jvm", "b.proftext", "llvm");
        assertThatThrownBy(() -> Profiles.sum(List.of(ir, fe))).hasMessageContainingAll("(ir)", "(fe)");
    }

    @Test
    void failsByTheFirstBadNameOrSkipsItWhole() {
        ProfileSource[] inputs = {cut("z", header()), source("a", header(), method("f", 1)), cut("m", header().runs(9))
        };

        MergeResult skipped = merge(new MergeOptions().skipBad(true), inputs);

        assertThatThrownBy(() -> merge(new MergeOptions().threads(3), inputs)).hasMessageStartingWith("m: cut short");
        assertThat(skipped.leftOut()).extracting(LeftOut::name).containsExactly("m", "z");
        assertThat(bytes(skipped.profile())).isEqualTo(bytes(Profiles.sum(List.of(inputs[1]))));
        assertThatThrownBy(() -> merge(new MergeOptions().skipBad(true).normalize(true), inputs[0]))
                .hasMessageContainingAll("no good input", "z: cut short");
    }

    @Test
    void warnsOfAnInputThatAnEarlierMergeHoldsToo() {
        ProfileSource run = run("2026-03-01", 1);
        ProfileSource earlier = ProfileSource.of("old.prof", Profiles.sum(List.of(run)));
        assertThat(Profiles.warnings(merge(new MergeOptions(), run, earlier)))
                .containsExactly("REPEATED 2026-03-01 (old.prof)");
    }

    @Test
    void refusesWeightsThatAreNotAboveZero() {
        for (double weight : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertThatThrownBy(() -> new MergeInput(run("2026-03-01", 1), weight))
                    .hasMessageContaining("above zero");
        }
    }

    private static MethodShape twoBlocks(int second, List<Site> sites) {
        return new MethodShape(
                "f", 1, "", false, true, List.of(Block.at(0), Block.at(second)), List.of(), List.of(), sites);
    }

    private static Header.Phase phase(String name, boolean began) {
        return new Header.Phase(name, began);
    }

    private static ProfileSource phased(String name, List<Header.Phase> phases, long... counts) {
        List<Counts> layers = Arrays.stream(counts)
                .mapToObj(count -> method("f", count).counts())
                .toList();
        return source(name, header().phases(phases), new MethodProfile(layers));
    }
}
