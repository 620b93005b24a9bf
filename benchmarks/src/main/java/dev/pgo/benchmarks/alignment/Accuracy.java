package dev.pgo.benchmarks.alignment;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodProfile;
import java.util.BitSet;

/**
 * An alignment held against the true mapping. Two blocks are paired rightly if their methods have one origin and they
 * share an original instruction. Methods that are matched, and rightly so, are left out: they need no alignment.
 */
final class Accuracy {
    private double alignable;
    private double found;
    private double aligned;
    private double wrong;
    private int blocks;
    private int wrongBlocks;
    private int flips;

    /** Adds the comparison of an unedited copy, A, with an edited one, B. */
    void add(ProfileDiff diff, EditedJar jarA, EditedJar jarB) {
        for (MethodChange change : diff.methods()) {
            MethodProfile a = change.a();
            MethodProfile b = change.b();
            boolean sameMethod = a != null
                    && b != null
                    && jarA.origin(a.name()).name().equals(jarB.origin(b.name()).name());
            if (sameMethod && change.status() == Status.MATCHED) {
                continue;
            }
            alignable += change.shareA();
            if (a != null && b != null && change.shareA() > 0) {
                addPair(diff, a, b, jarA.origin(a.name()), jarB.origin(b.name()));
            }
        }
        // The edits change methods' shares, and so their hotness, but no branch's odds and no call's receivers.
        flips += (int) diff.flipsThatMatter().stream()
                .filter(flip -> flip.kind() != Flip.Kind.HOTNESS)
                .count();
    }

    private void addPair(
            ProfileDiff diff, MethodProfile a, MethodProfile b, EditedJar.Origin ofA, EditedJar.Origin ofB) {
        Alignment alignment = Alignment.of(a.shape(), b.shape());
        for (int i = 0; i < a.shape().blocks().size(); i++) {
            int j = alignment.block(i);
            if (j == Alignment.NONE || (a.counts().block(i) == 0 && b.counts().block(j) == 0)) {
                continue;
            }
            BitSet instructions = ofA.within(a.shape().blocks().get(i));
            boolean right = ofA.name().equals(ofB.name())
                    && instructions.intersects(ofB.within(b.shape().blocks().get(j)));
            double share = Recovery.share(diff, a, i, b, j);
            aligned += share;
            blocks++;
            wrong += right ? 0 : share;
            wrongBlocks += right ? 0 : 1;
            found += right ? (double) a.counts().block(i) / diff.a().total() : 0;
        }
    }

    /** Returns the part of the original's unmatched counts that found their true block. */
    double foundShare() {
        return found / alignable;
    }

    /** Returns the part of the aligned counts that is paired wrongly. */
    double wrongShare() {
        return wrong / aligned;
    }

    int blocks() {
        return blocks;
    }

    int wrongBlocks() {
        return wrongBlocks;
    }

    int falseFlips() {
        return flips;
    }
}
