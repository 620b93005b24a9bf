package dev.pgo.diff;

import static dev.pgo.diff.Sketch.branch;
import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.internal.score.Finding;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class CausesTest {
    private static final String NAME = "a.B.f()V";
    private static final Sketch REST = leaf("a.B.rest()V", 10_000);

    private static MethodChange change(Profile a, Profile b, String name) {
        return ProfileDiff.of(a, b).methods().stream()
                .filter(change -> change.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static MethodChange change(Sketch a, Sketch b) {
        return change(profile(a, REST), profile(b, REST), NAME);
    }

    private static Sketch loop(long calls, long turns) {
        return method(NAME, "init > 1", "test > 2 3", "body > 1", "done")
                .ran(calls, calls, calls * turns, calls, calls * turns);
    }

    @Test
    void moreOrFewerCallsOfTheSameKind() {
        assertThat(change(branch(NAME, 90, 10), branch(NAME, 900, 100)).cause()).isEqualTo(Cause.RAN_MORE);
        assertThat(change(branch(NAME, 900, 100), branch(NAME, 88, 12)).cause()).isEqualTo(Cause.RAN_LESS);
    }

    @Test
    void aLongerLoopIsAChangeInsideAtItsTest() {
        MethodChange change = change(loop(10, 5), loop(11, 500));
        assertThat(change.cause()).isEqualTo(Cause.CHANGED_INSIDE);
        assertThat(change.line()).isEqualTo(101);
    }

    @Test
    void entriesThatTheCodeGivesTellALongerLoopFromMoreCalls() {
        // Only the loop's body and the way out of the loop are counted, and the second equals the entries.
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(1, 2), new Edge(1, 3), new Edge(2, 1));
        MethodShape graph =
                new MethodShape(NAME, 1, "", true, true, MethodShape.plainBlocks(4), edges, List.of(), List.of());
        MethodShape shape = new Code(graph, List.of(Probe.edge(1), Probe.edge(2)), List.of()).toShape();
        MethodProfile rest = new MethodProfile(
                Counts.of(MethodShape.ofCounters("rest", 1, 1, List.of()), new long[] {1_000_000}, List.of()));
        BiFunction<Long, Long, Profile> run = (turns, calls) -> Profile.of(
                Header.builder(Toolchain.LLVM).build(),
                List.of(new MethodProfile(Counts.of(shape, new long[] {turns, calls}, List.of())), rest),
                List.of());

        assertThat(change(run.apply(1_000L, 10L), run.apply(9_000L, 10L), NAME).cause())
                .isEqualTo(Cause.CHANGED_INSIDE);
        assertThat(change(run.apply(1_000L, 10L), run.apply(9_000L, 90L), NAME).cause())
                .isEqualTo(Cause.RAN_MORE);
    }

    @Test
    void aMethodThatOthersCrowdedOutDidNotRunLess() {
        assertThat(change(profile(loop(10, 5), REST), profile(loop(10, 500), REST), "a.B.rest()V")
                        .cause())
                .isEqualTo(Cause.SAME_COUNTS);
    }

    @Test
    void aLoadedMethodThatStartsOrStopsRunning() {
        assertThat(change(leaf(NAME, 0), leaf(NAME, 5)).cause()).isEqualTo(Cause.APPEARED);
        assertThat(change(leaf(NAME, 5), leaf(NAME, 0)).cause()).isEqualTo(Cause.VANISHED);
    }

    @Test
    void aSkippedMethodOrClassNeitherVanishesNorLeavesTheHotSet() {
        Profile measured = profile(leaf("a.Huge.f()V", 90_000), REST);
        for (String skipped : List.of("a.Huge.f()V", "a.Huge")) {
            Profile without =
                    Profile.of(measured.header(), List.of(REST.build()), List.of(new Skipped(skipped, "too large")));
            assertThat(change(measured, without, "a.Huge.f()V").cause()).isEqualTo(Cause.NOT_MEASURED);
            assertThat(change(without, measured, "a.Huge.f()V").cause()).isEqualTo(Cause.NOT_MEASURED);
            assertThat(ProfileDiff.of(measured, without).flips()).isEmpty();
        }
    }

    @Test
    void aSmallerShareComesWithTheEntriesThatRose() {
        Finding finding = ProfileDiff.of(
                        profile(leaf(NAME, 100), REST), profile(leaf(NAME, 150), leaf("a.B.rest()V", 90_000)))
                .details()
                .findings()
                .stream()
                .filter(each -> each.change().name().equals(NAME))
                .findFirst()
                .orElseThrow();

        assertThat(finding.change().cause()).isEqualTo(Cause.RAN_LESS);
        assertThat(finding.entriesRatio()).isEqualTo(1.5);
    }

    @Test
    void anEditThatChangesNoBehaviourComesAfterTheMethodsThatBehaveDifferently() {
        Sketch before = method(NAME, "load @a.C.g(I)V @a.C.g(I)V > 1", "done")
                .ran(9_000, 9_000)
                .saw(0, "a.C", 9_000);
        Sketch after = method(NAME, "load @a.C.g(J)V @a.C.g(J)V > 1", "done")
                .ran(9_000, 9_000)
                .saw(0, "a.C", 9_000);
        ProfileDiff diff =
                ProfileDiff.of(profile(before, branch("a.B.h()V", 90, 10)), profile(after, branch("a.B.h()V", 10, 90)));

        assertThat(diff.changes()).extracting(MethodChange::name).containsExactly(NAME, "a.B.h()V");
        assertThat(diff.details().findings())
                .extracting(finding -> finding.change().name())
                .containsExactly("a.B.h()V", NAME);
        assertThat(diff.changes().get(0).codeChange())
                .isEqualTo(new CodeChange(0, 0, 0, 0, List.of(), List.of(), List.of("a.C.g(J)V")));
    }

    @Test
    void theReceiversOfAnEditedMethodOverlapOnceAligned() {
        ProfileDiff diff = ProfileDiff.of(
                profile(method(NAME, "@a.I.g()V").ran(10).saw(0, "X", 8, "Y", 2)),
                profile(method(NAME, "@a.B.log()V @a.I.g()V").ran(10).saw(1, "X", 5, "Y", 5)));

        assertThat(diff.siteOverlap()).containsEntry(SiteKind.RECEIVER, 0.0);
        assertThat(diff.details().alignedSiteOverlap()).containsEntry(SiteKind.RECEIVER, 0.5 + 0.2);
    }

    @Test
    void theSitesOfARecordWithoutCountersOverlapThemselves() {
        MethodShape shape = MethodShape.ofCounters(NAME, 1, 0, List.of(Site.at(SiteKind.RECEIVER, 3)));
        MethodProfile bare = new MethodProfile(Counts.of(shape, new long[0], List.of(Sketch.histogram("X", 8))));
        Profile profile = Profile.of(profile(REST).header(), List.of(bare, REST.build()), List.of());

        assertThat(ProfileDiff.of(profile, profile).siteOverlap()).containsEntry(SiteKind.RECEIVER, 1.0);
    }

    @Test
    void movedCodeIsOneFindingInEitherDirection() {
        Header memory = Header.builder(Toolchain.JVM).memory(true).build();
        String part = "a.B.part()V";
        Profile whole = profile(memory, loop(10, 50).allocated(2, "X", 500, 8_000), REST);
        Profile split = profile(
                memory,
                method(NAME, "@" + part).ran(10),
                method(part, "init > 1", "test > 2 3", "body > 1", "return")
                        .ran(10, 10, 500, 10, 500)
                        .allocated(2, "X", 500, 8_000),
                REST);

        for (ProfileDiff diff : List.of(ProfileDiff.of(whole, split), ProfileDiff.of(split, whole))) {
            assertThat(diff.details().findings())
                    .extracting(finding -> finding.change().name())
                    .containsOnly(NAME, "a.B.rest()V");
            assertThat(diff.details().tally(Cause.CODE_MOVED).methods()).isEqualTo(2);
            assertThat(diff.work().changes()).singleElement().satisfies(change -> {
                assertThat(change.moved()).containsExactly(part);
                assertThat(Math.abs(change.growth())).isEqualTo(10);
            });
            assertThat(diff.memory().orElseThrow().changedSites()).isEmpty();
        }
    }
}
