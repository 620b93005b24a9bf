package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.score.Side;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells whether two profiles are large enough that finding no sure flip means something. */
public final class SampleSize {
    /** With fewer, a call that has a third of one profile's samples could be missing from the other by chance. */
    private static final int FEWEST = 30;

    /** With fewer, so could a call that has a tenth. */
    private static final int ENOUGH = 100;

    private SampleSize() {}

    /** Returns the side that is too small, if there is one. It is given all flips, thin ones too. */
    public static Optional<CannotTell> tooSmall(Side a, Side b, Supplier<List<Flip>> flips) {
        Side smaller = size(a) <= size(b) ? a : b;
        double size = size(smaller);
        boolean sampled = b.header().toolchain().sampled();
        boolean tooFew;
        if (sampled) {
            tooFew = size < FEWEST || inDoubt(flips.get()) > (size < ENOUGH ? 0.1 : 0.5);
        } else {
            // Exact counts of a tiny program are all that there is to know. A smoke run of a large one is not.
            tooFew = size < ENOUGH && Math.max(size(a), size(b)) >= ENOUGH * size && inDoubt(flips.get()) > 0.1;
        }
        return tooFew
                ? Optional.of(
                        CannotTell.because(sampled ? Reason.FEW_SAMPLES : Reason.FEW_COUNTS, size, smaller.name()))
                : Optional.empty();
    }

    /** Returns the share of the counts that lies in flips which chance could explain. */
    private static double inDoubt(List<Flip> flips) {
        return flips.stream().filter(Flip::thin).mapToDouble(Flip::stake).sum();
    }

    private static double size(Side side) {
        return side.header().samples() > 0 ? (double) side.header().samples() : side.total();
    }
}
