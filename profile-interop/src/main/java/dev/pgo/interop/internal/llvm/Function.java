package dev.pgo.interop.internal.llvm;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Counts;
import dev.pgo.interop.internal.format.Dropped;
import java.util.List;

/**
 * A record as LLVM has it, ready to be written.
 *
 * @param marker what stands in place of the first counter, or 0
 * @param sites by LLVM's number for their kind; empty if there are none of any kind
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Function(Counts counts, long marker, byte[] bitmap, List<List<List<Value>>> sites) {
    /** A site's value: a size, or the name and key of a target. They order as LLVM writes them. */
    record Value(String name, long key, long count) implements Comparable<Value> {
        @Override
        public int compareTo(Value other) {
            return count != other.count
                    ? Long.compareUnsigned(other.count, count)
                    : Long.compareUnsigned(key, other.key);
        }
    }

    String symbol() {
        return ContextSensitive.symbol(counts.shape());
    }

    long hash() {
        return counts.shape().schema();
    }

    int size() {
        return counts.shape().counterCount();
    }

    long counter(int index) {
        if (index == 0 && marker != 0) {
            return marker;
        }
        long count = counts.counter(index);
        return Extras.isMarker(count) ? Extras.LARGEST_COUNT : count;
    }

    boolean hasVtables() {
        return !sites.isEmpty() && !sites.get(ValueData.VTABLES).isEmpty();
    }

    /** Returns the record without what a version of the indexed format has no place for, and accounts for that. */
    Function within(int version, Dropped dropped) {
        boolean losesBitmap = version < IndexedFile.BITMAPS && bitmap.length > 0;
        boolean losesVtables = version < IndexedFile.VTABLES && hasVtables();
        if (!losesBitmap && !losesVtables) {
            return this;
        }
        dropped.add(
                (losesBitmap ? "MC/DC bitmaps" : "vtable sites") + ", which the newest input's compiler cannot read");
        return new Function(
                counts, marker, bitmap, losesVtables ? List.of(sites.get(0), sites.get(1), List.of()) : sites);
    }

    /** Returns how many kinds have sites. */
    int kinds() {
        int kinds = 0;
        for (int kind = 0; kind < sites.size(); kind++) {
            kinds += sites.get(kind).isEmpty() ? 0 : 1;
        }
        return kinds;
    }
}
