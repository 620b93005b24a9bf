package dev.pgo.diff;

import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import org.junit.jupiter.api.Test;

class MemoryDiffTest {
    private static final Header MEMORY =
            Header.builder(Toolchain.JVM).memory(true).build();
    private static final String NAME = "a.B.f()V";
    private static final String MALLOC = "sun.misc.Unsafe.allocateMemory(J)J";

    private static MemoryDiff compare(Sketch a, Sketch b) {
        return ProfileDiff.of(profile(MEMORY, a), profile(MEMORY, b)).memory().orElseThrow();
    }

    private static Sketch asking(String fate) {
        return method(NAME, "@" + MALLOC)
                .ran(2)
                .nativeBlocks(0, new Histogram.Value(SiteKind.FREED, 1, 80), new Histogram.Value(fate, 1, 80));
    }

    @Test
    void listsWhatGrewLargestFirst() {
        MemoryDiff diff = compare(
                leaf(NAME, 9).allocated(0, "X", 1, 16).allocated(0, "Y", 1, 24).allocated(0, "Z", 9, 144),
                leaf(NAME, 9).allocated(0, "X", 2, 32).allocated(0, "Y", 9, 216).allocated(0, "Z", 1, 16));
        assertThat(diff.allocated()).isEqualTo(new MemoryDiff.Amounts(11, 184, 12, 264));
        assertThat(diff.types())
                .extracting(MemoryDiff.TypeGrowth::type, type -> type.amounts().growth())
                .containsExactly(tuple("Y", 192L), tuple("X", 16L));
        assertThat(diff.sites()).extracting(MemoryDiff.SiteGrowth::what).containsExactly("Y", "X");
        assertThat(diff.changedSites())
                .extracting(MemoryDiff.SiteGrowth::what, site -> site.amounts().growth())
                .containsExactly(tuple("Y", 192L), tuple("Z", -128L), tuple("X", 16L));
        assertThat(diff.changedTypes()).extracting(MemoryDiff.TypeGrowth::type).containsExactly("Y", "Z", "X");
    }

    @Test
    void listsASiteThatIsGone() {
        MemoryDiff diff = compare(leaf(NAME, 9).allocated(0, "Z", 9, 144), leaf("a.Other.g(I)I", 9));
        assertThat(diff.shrunkSites())
                .extracting(
                        MemoryDiff.SiteGrowth::method, site -> site.amounts().growth())
                .containsExactly(tuple(NAME, -144L));
    }

    @Test
    void findsANewLeak() {
        MemoryDiff diff = compare(asking(SiteKind.FREED), asking(SiteKind.LEAKED));
        assertThat(diff.leaks())
                .containsExactly(new MemoryDiff.SiteGrowth(
                        NAME, "Source.java", 1, 100, SiteKind.NATIVE, MALLOC, new MemoryDiff.Amounts(0, 0, 1, 80)));
        assertThat(diff.nativeAllocated()).isEqualTo(new MemoryDiff.Amounts(2, 160, 2, 160));
        assertThat(diff.sites()).isEmpty();
    }

    @Test
    void oldLeaksAndCollectedMemoryAreNoNews() {
        assertThat(compare(asking(SiteKind.LEAKED), asking(SiteKind.LEAKED)).leaks())
                .isEmpty();
        assertThat(compare(asking(SiteKind.FREED), asking(SiteKind.MANAGED)).leaks())
                .isEmpty();
    }

    @Test
    void aSiteThatAnEditMovedDidNotGrow() {
        MemoryDiff diff = compare(
                method(NAME, "new").ran(5).allocated(0, "X", 5, 80),
                method(NAME, "new new @a.B.log()V")
                        .ran(5)
                        .allocated(0, "Y", 5, 120)
                        .allocated(0, "X", 5, 80));
        assertThat(diff.sites()).extracting(MemoryDiff.SiteGrowth::what).containsExactly("Y");
    }

    @Test
    void comparesPerRun() {
        Profile once = profile(MEMORY, leaf(NAME, 5).allocated(0, "X", 5, 80));
        Profile thrice =
                profile(MEMORY.toBuilder().runs(3).build(), leaf(NAME, 15).allocated(0, "X", 15, 240));
        assertThat(ProfileDiff.of(once, thrice).memory().orElseThrow().allocated())
                .isEqualTo(new MemoryDiff.Amounts(5, 80, 5, 80));
    }

    @Test
    void aSideThatDidNotMeasureMemoryIsNotTakenForZero() {
        ProfileDiff diff = ProfileDiff.of(
                profile(leaf(NAME, 5)), profile(MEMORY, leaf(NAME, 5).allocated(0, "X", 5, 80)));
        assertThat(diff.memory()).isEmpty();
        assertThat(diff.siteOverlap()).isEmpty();
    }
}
