package dev.pgo.diff.internal.match;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.diff.internal.pair.Pairer;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which method of one list is which in another: by name and schema, then by name, then by content or key. The pairs are one to
 * one, and a shape without counters pairs with nothing.
 *
 * <p>The names of lambdas and anonymous classes hold a number that any edit can shift, so in an edited class their
 * content counts for more than their name. Pairing by content needs block fingerprints, which JVM profiles and those with code have.
 * Others pair by {@link dev.pgo.format.internal.name.MethodName#key()}, which is what a rebuild leaves of a name.
 */
public final class Pairing {
    /** The index of no partner. */
    public static final int NONE = IndexMap.NONE;

    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final IndexMap pairs;
    private final Pairer.Result found;

    private Pairing(List<MethodShape> a, List<MethodShape> b, Pairer.@Nullable Tiebreak counts) {
        this.a = a;
        this.b = b;
        pairs = new IndexMap(a.size(), b.size());
        found = Pairer.pair(a, b, pairs, counts);
    }

    /**
     * Pairs two lists of shapes, each in its natural order, in close to linear time. Pass whole profiles: the methods
     * that did not change are evidence about those that did.
     */
    public static Pairing of(List<MethodShape> a, List<MethodShape> b) {
        return new Pairing(new ArrayList<>(a), new ArrayList<>(b), null);
    }

    /** Pairs the methods of two profiles. Where names and code tie, as for instances of a generic, their counts may tell. */
    public static Pairing of(Profile a, Profile b) {
        return new Pairing(a.shapes(), b.shapes(), new Pairer.Tiebreak(a, b));
    }

    /** Returns the index in B of the partner of one of A's methods, or {@link #NONE}. */
    public int inB(int indexInA) {
        return pairs.inB(indexInA);
    }

    /** Returns the index in A of the partner of one of B's methods, or {@link #NONE}. */
    public int inA(int indexInB) {
        return pairs.inA(indexInB);
    }

    /**
     * Returns whether one of A's methods has no partner although a rebuild renamed the methods of its key, so that its
     * name is dead. Instances of one Rust generic with equal schemas tie in this way.
     */
    public boolean isReplaced(int indexInA) {
        return found.replaced().get(indexInA);
    }

    /** Returns whether one of B's methods has no partner, but may be one of A's that {@link #isReplaced}. */
    public boolean isReplacement(int indexInB) {
        return found.replacements().get(indexInB);
    }

    /** Returns how one of A's methods paired. */
    @SuppressWarnings("ReferenceEquality") // Profiles of one build share their shapes.
    public Status status(int indexInA) {
        int partner = inB(indexInA);
        if (partner == NONE) {
            return Status.ONLY_IN_A;
        }
        MethodShape before = a.get(indexInA);
        MethodShape after = b.get(partner);
        if (before == after) {
            return Status.MATCHED;
        }
        if (!before.name().equals(after.name())) {
            return Status.RENAMED;
        }
        return Aligner.sameSchema(before, after) ? Status.MATCHED : Status.SKEWED;
    }

    /**
     * Returns one of A's histograms with the names that its types and functions have in B. A name that B gave to
     * something else, and whose own bearer is gone, gets the ending {@code " (old)"}.
     */
    public Histogram inB(Histogram ofA) {
        return found.renames().apply(ofA);
    }

    /** Returns one of A's records under its own name, with B's names {@linkplain #inB(Histogram) in its histograms}. */
    public MethodProfile inB(MethodProfile ofA) {
        if (ofA.shape().sites().isEmpty() || found.renames().isEmpty()) {
            return ofA;
        }
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : ofA.layers()) {
            layers.add(Counts.of(
                    layer.shape(),
                    layer.values(),
                    layer.sites().stream().map(this::inB).toList()));
        }
        return new MethodProfile(layers);
    }

    /** Returns the name that B has for a method or type of A, which is the same name unless it was renamed. */
    public String nameInB(String nameInA) {
        return found.renames().apply(nameInA);
    }
}
