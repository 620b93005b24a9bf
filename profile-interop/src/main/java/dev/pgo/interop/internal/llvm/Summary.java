package dev.pgo.interop.internal.llvm;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The summary of an indexed file: a few totals, and the {@link Cutoffs}. */
final class Summary {
    private static final int FIELDS = 6;

    static final int BYTES = 8 * (2 + FIELDS + 3 * Cutoffs.SIZE);

    private final Cutoffs all = new Cutoffs();
    private long functions;
    private long largestFirst;
    private long largestOther;

    void add(Function function) {
        if (function.marker() != 0) {
            return;
        }
        functions++;
        largestFirst = Cutoffs.max(largestFirst, function.counter(0));
        for (int i = 0; i < function.size(); i++) {
            long count = function.counter(i);
            largestOther = i == 0 ? largestOther : Cutoffs.max(largestOther, count);
            all.add(count);
        }
    }

    /** Returns the summary as it is stored. */
    long[] words() {
        LongStream head = LongStream.of(
                FIELDS, Cutoffs.SIZE, functions, all.counts(), largestFirst, all.largest(), largestOther, all.total());
        return LongStream.concat(head, Arrays.stream(all.rows())).toArray();
    }
}
