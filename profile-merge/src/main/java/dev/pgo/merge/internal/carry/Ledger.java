package dev.pgo.merge.internal.carry;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Unsigned;
import java.util.HashSet;
import java.util.Set;

/** Keeps count of what found a place in newer code, and what did not. */
public final class Ledger {
    private final Set<String> methods = new HashSet<>();
    private double carried;
    private double dropped;
    private double stranded;

    void carry(Counts older, Alignment alignment, String newerName) {
        if (older.total() > 0) {
            methods.add(newerName);
        }
        for (int i = 0; i < older.shape().counterCount(); i++) {
            double count = Unsigned.toDouble(older.counter(i));
            if (alignment.counter(i) == Alignment.NONE) {
                dropped += count;
            } else {
                carried += count;
            }
        }
    }

    void drop(Counts older) {
        if (older.total() > 0) {
            methods.add(older.shape().name());
        }
        dropped += older.total();
    }

    /** Notes counts that stay under a name which the newest code lacks. */
    void strand(double counts) {
        stranded += counts;
    }

    /** Returns the counts that found no place in the newest code. */
    double lost() {
        return dropped + stranded;
    }

    /** Returns how many methods had older records with counts, of another schema or under another name. */
    public int methods() {
        return methods.size();
    }

    public double carried() {
        return carried;
    }

    public double dropped() {
        return dropped;
    }
}
