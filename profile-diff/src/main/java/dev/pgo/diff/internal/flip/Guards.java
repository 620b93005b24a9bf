package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.flip.Findings.Verdict;
import dev.pgo.diff.result.Flip;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * A compiler's rule for inlining behind a test of the receiver or target.
 *
 * @param threshold the share from which the top type gets a guard
 * @param byMorphism whether a call with one or two types gets guards for both, whatever their shares
 */
record Guards(double threshold, boolean byMorphism) {
    private static final Guards HOTSPOT = new Guards(0.90, true);
    private static final Guards DOTNET_VIRTUAL = new Guards(0.30, false);
    private static final Guards DOTNET_INTERFACE = new Guards(0.25, false);
    private static final Guards LLVM = new Guards(0.30, false);

    static Guards of(String toolchain, Site site) {
        return switch (toolchain) {
            case Toolchain.DOTNET -> site.interfaceCall() ? DOTNET_INTERFACE : DOTNET_VIRTUAL;
            case Toolchain.LLVM -> LLVM;
            default -> HOTSPOT;
        };
    }

    /** Returns how the decision differs, or null if it does not. One sure reason makes a flip sure. */
    @Nullable
    Verdict compare(Targets a, Targets b) {
        boolean differs = false;
        boolean sure = false;
        if (byMorphism && a.morphism() != b.morphism()) {
            differs = true;
            sure = a.morphism() < b.morphism() ? hasSurelyMoreTypes(b, a) : hasSurelyMoreTypes(a, b);
        } else if (byMorphism && a.morphism() == 2 && (lacksOne(a, b) || lacksOne(b, a))) {
            differs = true;
            sure = surelyLacksOne(a, b) && surelyLacksOne(b, a);
        }
        if (guardsTop(a) != guardsTop(b)) {
            differs = true;
            sure |= guardsTop(a) ? surelyFalls(a, b) : surelyFalls(b, a);
        } else if (guardsTop(a) && a.share(b.top) < a.share(a.top) && b.share(a.top) < b.share(b.top)) {
            differs = true;
            sure |= Binomial.leads(a.hits(a.top), a.hits(b.top)) && Binomial.leads(b.hits(b.top), b.hits(a.top));
        }
        return differs ? new Verdict(Flip.Kind.RECEIVER, describe(a), describe(b), a.moved(b), sure) : null;
    }

    private boolean guardsTop(Targets targets) {
        return (byMorphism && targets.morphism() < Targets.MEGAMORPHIC) || targets.share(targets.top) >= threshold;
    }

    private boolean surelyFalls(Targets guarded, Targets unguarded) {
        return Binomial.low(guarded.hits(guarded.top), guarded.trials) > threshold
                && Binomial.high(unguarded.hits(unguarded.top), unguarded.trials) < threshold;
    }

    private static boolean hasSurelyMoreTypes(Targets more, Targets fewer) {
        double beyond = more.trials - more.hits(more.top) - (fewer.morphism() == 2 ? more.hits(more.second) : 0);
        return Binomial.isAbsent(fewer.trials, beyond, more.trials);
    }

    private static boolean lacksOne(Targets own, Targets other) {
        return own.share(other.top) == 0 || own.share(other.second) == 0;
    }

    private static boolean surelyLacksOne(Targets own, Targets other) {
        double missed = (own.share(other.top) == 0 ? other.hits(other.top) : 0)
                + (own.share(other.second) == 0 ? other.hits(other.second) : 0);
        return Binomial.isAbsent(own.trials, missed, other.trials);
    }

    private String describe(Targets targets) {
        String top = targets.describe(targets.top);
        if (!byMorphism) {
            return (guardsTop(targets) ? "guarded: " : "no guard: ") + top;
        }
        if (targets.morphism() == Targets.MEGAMORPHIC) {
            return "megamorphic: " + top;
        }
        return targets.second == null
                ? "monomorphic: " + top
                : "bimorphic: " + top + ", " + targets.describe(targets.second);
    }
}
