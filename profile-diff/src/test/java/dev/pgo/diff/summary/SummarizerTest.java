package dev.pgo.diff.summary;

import static dev.pgo.diff.runs.RunBuilder.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.internal.summary.MethodDetail;
import dev.pgo.diff.internal.summary.MethodDetail.BlockCount;
import dev.pgo.diff.internal.summary.MethodDetail.Branch;
import dev.pgo.diff.internal.summary.MethodDetail.EdgeCount;
import dev.pgo.diff.internal.summary.MethodDetail.Side;
import dev.pgo.diff.internal.summary.MethodDetail.SiteValue;
import dev.pgo.diff.runs.RunBuilder;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.AllocatedType;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.Amount;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SummarizerTest {
    private static ProfileSummary summarize(Summarizer summarizer, RunBuilder run) {
        return summarizer.summarize(List.of(run.named("a.prof")));
    }

    private static ProfileSummary summarize(RunBuilder run) {
        return summarize(new Summarizer(), run);
    }

    private static Summarizer per(String pattern) {
        return new Summarizer().per(pattern);
    }

    @Test
    void ranksMethodsWithShareAndCumulativeShare() {
        ProfileSummary summary =
                summarize(run().method("a", 10, 15).method("b", 75).method("c", 0));

        assertThat(summary.methods())
                .extracting(
                        MethodSummary::name, MethodSummary::rank, MethodSummary::share, MethodSummary::cumulativeShare)
                .containsExactly(tuple("b", 1, 0.75, 0.75), tuple("a", 2, 0.25, 1.0), tuple("c", 3, 0.0, 1.0));
        assertThat(summary.total()).isEqualTo(100);
        assertThat(summary.methodsRun()).isEqualTo(2);
        assertThat(summary.memory()).isNull();
    }

    @Test
    void anEmptyProfileHasSharesOfZero() {
        ProfileSummary summary = summarize(run().branch("a", 0, 0));

        assertThat(summary.isEmpty()).isTrue();
        assertThat(summary.methods().get(0).cumulativeShare()).isZero();
        assertThat(MethodDetail.of(summary.methods().get(0).counts())
                        .branches()
                        .get(0)
                        .sides())
                .extracting(Side::share)
                .containsExactly(0.0, 0.0);
    }

    @Test
    void aSelectionKeepsEachMethodsPlaceAndNamesWhatWasSkipped() {
        RunBuilder run = run().method("p.Cart.total()J", 25)
                .method("p.Shop.open()V", 75)
                .skip("p.Cart.total(I)J")
                .skip("q.Cart")
                .skip("p.Other.total()J");

        ProfileSummary summary = summarize(new Summarizer().selecting("Cart.total"), run);

        assertThat(summary.methods())
                .extracting(MethodSummary::rank, MethodSummary::share)
                .containsExactly(tuple(2, 0.25));
        assertThat(summary.methodCount()).isEqualTo(2);
        assertThat(summary.skipped()).extracting(Skipped::name).containsExactly("p.Cart.total(I)J", "q.Cart");
    }

    @Test
    void detailGoesByOffsetAndLine() {
        MethodDetail detail = MethodDetail.of(
                summarize(run().branch("a", 30, 10)).methods().get(0).counts());

        assertThat(detail.blocks())
                .containsExactly(
                        new BlockCount(0, 10, 40, Optional.empty()),
                        new BlockCount(6, 12, 30, Optional.empty()),
                        new BlockCount(9, 14, 10, Optional.empty()));
        assertThat(detail.edges()).containsExactly(new EdgeCount(0, 6, 30), new EdgeCount(0, 9, 10));
        assertThat(detail.branches())
                .containsExactly(new Branch(3, 11, 40, List.of(new Side(6, 12, 30, 0.75), new Side(9, 14, 10, 0.25))));
    }

    @Test
    void receiversComeMostFrequentFirst() {
        RunBuilder run = run().site("a", SiteKind.RECEIVER, new Value("Circle", 1), new Value("Square", 3));

        assertThat(MethodDetail.of(summarize(run).methods().get(0).counts())
                        .sites()
                        .get(0)
                        .values())
                .containsExactly(new SiteValue("Square", 3, 0, 0.75), new SiteValue("Circle", 1, 0, 0.25));
    }

    @Test
    void phasesSumToTheWholeAndOneThatNeverBeganIsListed() {
        List<Header.Phase> phases = List.of(
                new Header.Phase("startup", true), new Header.Phase("steady", true), new Header.Phase("late", false));

        assertThat(summarize(run().header(header -> header.phases(phases)).phased("a", 10, 30, 0))
                        .phases())
                .containsExactly(
                        new ProfileSummary.Phase("startup", true, 10, 0.25),
                        new ProfileSummary.Phase("steady", true, 30, 0.75),
                        new ProfileSummary.Phase("late", false, 0, 0));
    }

    @Test
    void typesAndSitesRankByBytes() {
        MemorySummary memory = summarize(run().header(header -> header.memory(true))
                        .site("a", SiteKind.ALLOCATION, new Value("Point", 10, 240))
                        .site("b", SiteKind.ALLOCATION, new Value("byte[]", 1, 400))
                        .site("c", SiteKind.ALLOCATION, new Value("Point", 15, 360))
                        .site("d", SiteKind.ALLOCATION))
                .memory();

        assertThat(memory.allocated()).isEqualTo(new Amount(26, 1000));
        assertThat(memory.types())
                .containsExactly(
                        new AllocatedType("Point", new Amount(25, 600), 0.6),
                        new AllocatedType("byte[]", new Amount(1, 400), 0.4));
        assertThat(memory.sites()).extracting(site -> site.method().name()).containsExactly("b", "c", "a");
    }

    @Test
    void onlyLeakedNativeBlocksAreLeaksAndFiguresDividePerOperation() {
        ProfileSummary summary = summarize(
                per("Bench.op"),
                run().header(header -> header.memory(true))
                        .branch("p.Bench.op()V", 7, 3)
                        .branch("p.Bench.op(I)V", 0, 0)
                        .site("tidy", SiteKind.NATIVE, new Value("freed", 10, 800), new Value("managed", 2, 4000))
                        .site("leaky", SiteKind.NATIVE, new Value("leaked", 10, 800)));

        MemorySummary memory = summary.memory();
        assertThat(memory.nativeAllocated()).isEqualTo(new Amount(22, 5600));
        assertThat(memory.nativeLeaked()).isEqualTo(new Amount(10, 800));
        assertThat(memory.nativeSites())
                .extracting(site -> site.method().name())
                .containsExactly("leaky", "tidy");
        assertThat(summary.operation().method()).isEqualTo("p.Bench.op()V");
        assertThat(summary.operation().per(memory.nativeLeaked().bytes())).isEqualTo(80);
    }

    @Test
    void anOperationMustBeOneMethodThatWasEntered() {
        RunBuilder run = run().branch("p.A.one()V", 1, 1)
                .branch("p.A.two()V", 1, 1)
                .branch("p.B.idle()V", 0, 0)
                .method("p.B.plain()V", 5)
                .skip("p.B.huge()V");

        assertThatThrownBy(() -> summarize(per("A.*"), run))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("a.prof", "2 methods", "p.A.one()V");
        assertThatThrownBy(() -> summarize(per("B.idle"), run)).hasMessageContaining("never entered");
        assertThatThrownBy(() -> summarize(per("B.plain"), run)).hasMessageContaining("does not count its entries");
        assertThatThrownBy(() -> summarize(per("B.huge"), run)).hasMessageContaining("not measured");
        assertThatThrownBy(() -> summarize(per("B.typo"), run)).hasMessageContaining("no method matches");
    }
}
