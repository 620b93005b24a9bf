package dev.pgo.interop.internal.gcc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What GCC counts in a function, numbered as in {@code gcov-counter.def}, and how two runs of it are merged. */
enum CounterKind {
    /** The arcs of the flow graph that are off its spanning tree. GCC works out the others from them. */
    ARCS(0, Rule.ADD),
    /** For an unsigned remainder, how often the quotient was 0, 1 or more. */
    INTERVAL(1, Rule.ADD),
    /** For an unsigned remainder, how often the divisor was a power of two. */
    POW2(2, Rule.ADD),
    /** The commonest divisors, or sizes of a copy. */
    TOP_VALUES(3, Rule.TOP),
    /** The idents of an indirect call's commonest callees. */
    INDIRECT_CALL(4, Rule.TOP),
    /** The sum and the number of a copy's sizes. */
    AVERAGE(5, Rule.ADD),
    /** The OR of the addresses that a copy wrote to. */
    IOR(6, Rule.ALIGNMENT),
    /** How many functions had started when this one first did, or 0 if it never ran. */
    TIME(7, Rule.EARLIEST),
    /** The bits of {@code -fcondition-coverage}. */
    CONDITIONS(8, Rule.OR),
    /** The bits of {@code -fpath-coverage}. */
    PATHS(9, Rule.OR);

    /** The ways of merging. */
    enum Rule {
        ADD,
        /** Each site is a total and a few values with their counts, which are added value by value. */
        TOP,
        OR,
        /** As {@link #OR}, but only the lowest bit matters. */
        ALIGNMENT,
        /** The least that is not zero. */
        EARLIEST
    }

    private static final int FIRST_TAG = 0x01a10000;
    private static final int TAG_STEP = 1 << 17;

    private static final List<CounterKind> ALL = List.of(values());

    final int number;
    final Rule rule;

    CounterKind(int number, Rule rule) {
        this.number = number;
        this.rule = rule;
    }

    /** Returns the kind of a record's tag, or null. GCC 9 has an optional kind of its own where later ones have conditions. */
    static @Nullable CounterKind ofTag(int tag, Version version) {
        for (CounterKind kind : ALL) {
            if (kind.tag() == tag) {
                return kind.compareTo(TIME) <= 0 || version.major() > 9 ? kind : null;
            }
        }
        return null;
    }

    /** Returns the kind of a number, or throws an {@link IllegalArgumentException}. */
    static CounterKind numbered(int number) {
        if (number < 0 || number >= ALL.size()) {
            throw new IllegalArgumentException("no kind of counter");
        }
        return ALL.get(number);
    }

    int tag() {
        return FIRST_TAG + number * TAG_STEP;
    }
}
