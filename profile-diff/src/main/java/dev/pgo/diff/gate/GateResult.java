package dev.pgo.diff.gate;

import dev.pgo.diff.work.Growth;
import dev.pgo.diff.work.Lack;
import dev.pgo.diff.work.Measure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a gate found. */
public final class GateResult {
    /** How the check ended. */
    public enum Outcome {
        PASSED,
        FAILED,
        /** The profiles lack what the gate needs: see {@link #lack()}. */
        UNCHECKED
    }

    private final Gate gate;
    private final Outcome outcome;
    private final double value;
    private final @Nullable Measure measure;

    GateResult(Gate gate, Outcome outcome, double value, @Nullable Measure measure) {
        this.gate = gate;
        this.outcome = outcome;
        this.value = value;
        this.measure = measure;
    }

    /** Returns the gate. */
    public Gate gate() {
        return gate;
    }

    /** Returns how the check ended. */
    public Outcome outcome() {
        return outcome;
    }

    /** Returns whether the gate had its data, and passed. */
    public boolean passed() {
        return outcome == Outcome.PASSED;
    }

    /** Returns the figure that was held against {@link Gate#limit()}, or NaN if there is a {@link #lack()}. */
    public double value() {
        return value;
    }

    /** Returns what the profiles lack, if the gate had nothing to check. */
    public Optional<Lack> lack() {
        return measure instanceof Lack lack ? Optional.of(lack) : Optional.empty();
    }

    /** Returns whether the limit lies inside the interval of a growth, so that other runs could turn the outcome. */
    public boolean isWithinNoise() {
        return measure instanceof Growth growth
                && growth.interval()
                        .filter(range -> range.low() - 1 < gate.limit() && gate.limit() < range.high() - 1)
                        .isPresent();
    }
}
