package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.ForceInline;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** What the calls cost whose own instructions cannot be counted. Each method here follows such a call. */
public final class PgoRates {
    private static final int ELEMENTS_PER_INSTRUCTION = 4;
    private static final int PER_SCRAMBLED_BYTE = 4;
    private static final int PER_PRODUCT = 2;
    private static final int PER_COMPARISON = 16;

    /** The layouts of arrays of 1, 2, 4 and 8 bytes an element and of references, then the sizes of the two boxes. */
    private static int[] sizes = new int[7];

    private PgoRates() {}

    /** Says how this JVM lays out what such calls allocate. */
    public static void learn(int[] layoutsAndSizes) {
        sizes = layoutsAndSizes;
    }

    /** Returns an array's length, or 0 for null. */
    @ForceInline
    public static long length(@Nullable Object array) {
        return array == null ? 0 : Array.getLength(array);
    }

    /** Charges a fixed number of instructions. */
    @ForceInline
    public static void flat(long instructions) {
        PgoWork.current().work += instructions;
    }

    /** Charges one pass over a range of elements. */
    @ForceInline
    public static void pass(long from, long to) {
        flat(to > from ? (to - from) / ELEMENTS_PER_INSTRUCTION : 0);
    }

    /** Charges a search as far as it went. */
    @ForceInline
    public static void search(long found, long from, long to) {
        pass(from, found < 0 ? to : found);
    }

    /** Charges the comparison of two arrays. */
    @ForceInline
    public static void compare(long length, long otherLength) {
        pass(0, length < otherLength ? length : otherLength);
    }

    /** Charges a digest, a cipher or an encoding of a range of bytes. */
    @ForceInline
    public static void scramble(long from, long to) {
        flat((to - from) * PER_SCRAMBLED_BYTE);
    }

    /** Charges the multiplication of two numbers of so many words. */
    @ForceInline
    public static void multiply(long words, long otherWords) {
        flat(words * otherWords * PER_PRODUCT);
    }

    /** Charges n log n comparisons. */
    public static void sort(long from, long to) {
        for (long part = to - from; part > 1; part /= 2) {
            flat((to - from) * PER_COMPARISON);
        }
    }

    /** Charges the filling of a new array, and its allocation. */
    @ForceInline
    public static void copy(Object array) {
        pass(0, Array.getLength(array));
        allocate(array);
    }

    /** Adds a new array. */
    @ForceInline
    public static void allocate(Object array) {
        int kind = array instanceof Object[]
                ? 4
                : array instanceof byte[] || array instanceof boolean[]
                        ? 0
                        : array instanceof char[] || array instanceof short[]
                                ? 1
                                : array instanceof int[] || array instanceof float[] ? 2 : 3;
        PgoWork.array(Array.getLength(array), sizes[kind]);
    }

    /** Adds a box of one word or two, unless its value is one that the JDK keeps ready. */
    @ForceInline
    public static void box(long value, long words) {
        if (value != (byte) value) {
            PgoWork.allocated(sizes[4 + (int) words]);
        }
    }

    /**
     * Charges a count of the ASCII bytes that start a range, and completes it. The compiled count may stop early, which
     * would leave the caller more to do than the interpreted one does.
     */
    @ForceInline
    public static int countPositives(int counted, byte[] bytes, int offset, int length) {
        int count = counted;
        while (count < length && bytes[offset + count] >= 0) {
            count++;
        }
        pass(0, count);
        return count;
    }
}
