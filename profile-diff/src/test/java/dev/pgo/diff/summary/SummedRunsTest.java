package dev.pgo.diff.summary;

import static dev.pgo.diff.runs.RunBuilder.run;
import static dev.pgo.diff.runs.RunBuilder.runs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.runs.RunBuilder;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.ProfileException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SummedRunsTest {
    private static ProfileSummary sum(RunBuilder... runs) {
        return new Summarizer().summarize(runs(runs.length, i -> runs[i]));
    }

    private static RunBuilder phased(String second, boolean began) {
        return run().header(header ->
                header.phases(List.of(new Header.Phase("startup", true), new Header.Phase(second, began))));
    }

    @Test
    void countsAddUpByNameAndSchemaAndSaturate() {
        ProfileSummary summary = sum(
                run().method("a", 1, 2).variant("b", 1, 10).method("huge", Unsigned.MAX - 1),
                run().method("a", 3, 4).variant("b", 2, 20).method("huge", 5));

        assertThat(summary.methods())
                .extracting(MethodSummary::name, method -> method.counts().counter(0))
                .containsExactly(tuple("huge", Unsigned.MAX), tuple("b", 20L), tuple("a", 4L), tuple("b", 10L));
    }

    @Test
    void theHeaderSpansTheRunsAndKeepsWhatTheyShare() {
        Instant early = Instant.parse("2026-03-01T10:00:00Z");
        Instant late = Instant.parse("2026-03-02T10:00:00Z");

        Header header = sum(
                        run().header(h -> h.time(late, late).runs(3).labels(Map.of("app", "shop", "host", "x"))),
                        run().header(h -> h.time(early, early).labels(Map.of("app", "shop", "host", "y"))))
                .header();

        assertThat(header.start()).isEqualTo(early);
        assertThat(header.end()).isEqualTo(late);
        assertThat(header.runs()).isEqualTo(4);
        assertThat(header.labels()).isEqualTo(Map.of("app", "shop"));
    }

    @Test
    void phasesAddUpByName() {
        ProfileSummary summary = sum(
                phased("steady", true).phased("a", 1, 20),
                phased("steady", false).phased("a", 2, 0),
                phased("load", true).phased("a", 4, 300));

        assertThat(summary.phases())
                .extracting(ProfileSummary.Phase::name, ProfileSummary.Phase::total)
                .containsExactly(tuple("startup", 7.0), tuple("load", 300.0), tuple("steady", 20.0));
        assertThat(summary.header().notes()).contains("Phase 'steady' began in only 1 of the 3 profiles.");
    }

    @Test
    void aRunWithoutPhasesIsAPhaseOfItsOwnAsInAMerge() {
        ProfileSummary summary = sum(phased("steady", true).phased("a", 1, 20), run().method("a", 300));

        assertThat(summary.total()).isEqualTo(321);
        assertThat(summary.phases())
                .extracting(ProfileSummary.Phase::name, ProfileSummary.Phase::total)
                .containsExactly(tuple("startup", 1.0), tuple("steady", 20.0), tuple("unphased", 300.0));
        assertThat(summary.header().notes()).contains("Phases were recorded in only 1 of the 2 profiles.");
    }

    @Test
    void sitesThatOnlySomeRunsHaveAreKeptButNotDividedPerOperation() {
        RunBuilder plain = run().method("a", 5).branch("op", 1, 1);
        RunBuilder measured = run().header(header -> header.memory(true))
                .site("a", SiteKind.ALLOCATION, new Value("Point", 5, 120))
                .branch("op", 1, 1);

        ProfileSummary summary = sum(plain, measured, measured);

        assertThat(summary.memory().allocated()).isEqualTo(new MemorySummary.Amount(10, 240));
        assertThat(summary.header().notes()).containsExactly("Memory was measured in only 2 of the 3 profiles.");
        assertThatThrownBy(() ->
                        new Summarizer().per("op").summarize(List.of(measured.named("with"), plain.named("without"))))
                .isInstanceOf(ProfileException.class)
                .hasMessageStartingWith("without: ");
    }

    @Test
    void countersThatMeanSomethingElseAreRefusedByName() {
        assertThatThrownBy(() -> sum(run(), run().header(header -> header.dialect("other"))))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("r0", "r1", "toolchain");
    }
}
