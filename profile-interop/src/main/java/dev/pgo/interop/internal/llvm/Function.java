package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.ContextSensitive;
import dev.pgo.format.model.Counts;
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
        return index == 0 && marker != 0 ? marker : counts.counter(index);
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
