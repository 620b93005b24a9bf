package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.runtime.PgoMemory;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Array;

/** How this JVM lays arrays out, found by measuring a few, so that a probe gets an array's bytes from its length. */
final class ArrayLayouts {
    private static final String PRIMITIVES = "ZBCSIFJD";
    private static final Class<?>[] ELEMENTS = {
        boolean.class,
        byte.class,
        char.class,
        short.class,
        int.class,
        float.class,
        long.class,
        double.class,
        Object.class
    };

    /** A length whose bytes are a multiple of any alignment. */
    private static final int ALIGNED = 256;

    private final int[] layouts = new int[ELEMENTS.length];

    ArrayLayouts(Instrumentation jvm) {
        int longestEmpty = longestAsSmallAsEmpty(jvm, byte.class);
        int alignment = size(jvm, byte.class, longestEmpty + 1) - size(jvm, byte.class, 0);
        for (int i = 0; i < layouts.length; i++) {
            int empty = size(jvm, ELEMENTS[i], 0);
            int element = (size(jvm, ELEMENTS[i], ALIGNED) - empty) / ALIGNED;
            int header = empty - element * longestAsSmallAsEmpty(jvm, ELEMENTS[i]);
            layouts[i] = PgoMemory.layout(header, element, alignment);
        }
    }

    int of(String arrayType) {
        int primitive = PRIMITIVES.indexOf(arrayType.charAt(1));
        return layouts[primitive < 0 ? layouts.length - 1 : primitive];
    }

    private static int longestAsSmallAsEmpty(Instrumentation jvm, Class<?> element) {
        int length = 0;
        while (size(jvm, element, length + 1) == size(jvm, element, 0)) {
            length++;
        }
        return length;
    }

    private static int size(Instrumentation jvm, Class<?> element, int length) {
        return (int) jvm.getObjectSize(Array.newInstance(element, length));
    }
}
