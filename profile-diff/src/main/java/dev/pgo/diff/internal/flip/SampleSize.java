package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.score.Side;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells whether two sampled profiles are large enough that finding no sure flip means something. */
public final class SampleSize {
    /** With fewer, a call that has a tenth of one profile's samples could be missing from the other by chance. */
    public static final int FEWEST = 100;

    /** The most of the samples that may lie in flips which chance could explain. */
    private static final double MOST_IN_DOUBT = 0.5;

    private SampleSize() {}

    /** Returns the side with too few samples, if there is one. It is given all flips, thin ones too. */
    public static Optional<CannotTell> tooSmall(Side a, Side b, Supplier<List<Flip>> flips) {
        Side smaller = samples(a) <= samples(b) ? a : b;
        boolean tooFew = samples(smaller) < FEWEST
                || flips.get().stream()
                                .filter(Flip::thin)
                                .mapToDouble(Flip::stake)
                                .sum()
                        > MOST_IN_DOUBT;
        return tooFew
                ? Optional.of(CannotTell.because(Reason.FEW_SAMPLES, samples(smaller), smaller.name()))
                : Optional.empty();
    }

    private static double samples(Side side) {
        return side.header().samples() > 0
                ? (double) side.header().samples()
                : side.profile().total();
    }
}
