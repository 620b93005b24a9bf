package dev.pgo.diff;

import static dev.pgo.diff.Sketch.branch;
import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.result.Cause;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.util.List;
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
}
