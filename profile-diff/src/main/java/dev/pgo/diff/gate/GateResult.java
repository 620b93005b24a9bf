package dev.pgo.diff.gate;

import dev.pgo.diff.evidence.CannotTell;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a gate found.
 *
 * @param value the figure that was held against {@link Gate#limit()}; NaN if the gate cannot tell
 * @param cannotTell why the gate cannot tell; null if it passed or failed
 */
public record GateResult(
        Gate gate, Outcome outcome, double value, @Nullable CannotTell cannotTell) {
    /** How a check ended, from best to worst. */
    public enum Outcome {
        PASSED(0),
        FAILED(1),
        /** The profiles are no evidence either way. */
        CANNOT_TELL(2);

        private final int exitStatus;

        Outcome(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        /** Returns the worst outcome of some gates. With none, it is {@link #PASSED}. */
        public static Outcome of(List<GateResult> results) {
            return results.stream()
                    .map(GateResult::outcome)
                    .max(Comparator.naturalOrder())
                    .orElse(PASSED);
        }

        /** Returns the status that {@code pgo} exits with. */
        public int exitStatus() {
            return exitStatus;
        }
    }

    /** Returns whether the gate had its evidence, and passed. */
    public boolean passed() {
        return outcome == Outcome.PASSED;
    }
}
