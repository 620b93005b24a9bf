package dev.pgo.collector.internal.runtime;

import static dev.pgo.collector.internal.runtime.PgoCounters.IN_PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE_BITS;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The probes of {@code --memory}. Each comes after its instruction, but for {@link #blockFreed}. */
public final class PgoMemory {
    @Stable
    private static final long[][] INSTANCE_SIZES = new long[PAGE][];

    private static int objectSites;

    private PgoMemory() {}

    /** Returns the first of a number of new ids for sites that allocate objects. */
    public static synchronized int reserve(int count) {
        int first = objectSites;
        for (int page = first >>> PAGE_BITS; page <= (first + count) >>> PAGE_BITS; page++) {
            if (INSTANCE_SIZES[page] == null) {
                INSTANCE_SIZES[page] = new long[PAGE];
            }
        }
        objectSites += count;
        return first;
    }

    /** Forgets the sizes of some sites, under the terms of {@link PgoCounters#replace}. */
    public static void clear(int first, int count) {
        for (int site = first; site < first + count; site++) {
            INSTANCE_SIZES[site >>> PAGE_BITS][site & IN_PAGE] = 0;
        }
    }

    /** Returns the bytes of each object that a site allocates, or 0 if it has not run. */
    @ForceInline
    public static long instanceSize(int site) {
        return INSTANCE_SIZES[site >>> PAGE_BITS][site & IN_PAGE];
    }

    /** Packs an array type's layout into the one constant that the array probes take. */
    public static int layout(int headerBytes, int elementBytes, int alignment) {
        return alignment << 16 | headerBytes << 8 | elementBytes;
    }

    /** Learns an object's size the first time; after that the JIT compiles it to nothing. */
    @ForceInline
    public static void object(Class<?> type, int site) {
        if (INSTANCE_SIZES[site >>> PAGE_BITS][site & IN_PAGE] == 0) {
            measure(type, site);
        }
    }

    /** Adds an array's bytes to a counter. */
    @ForceInline
    public static void array(int length, long[] counters, int index, int layout) {
        PgoCounters.add(counters, index, arrayBytes(length, layout));
    }

    @ForceInline
    static long arrayBytes(int length, int layout) {
        long slack = (layout >>> 16) - 1L;
        long bytes = (layout >>> 8 & 0xff) + (long) length * (layout & 0xff);
        return (bytes + slack) & ~slack;
    }

    /** Adds the arrays and the bytes of each level of a new nested array to two counters a level. */
    public static void arrays(Object array, long[] counters, int index, int levels, int outer, int innermost) {
        PgoCounters.add(counters, index, 1);
        array(Array.getLength(array), counters, index + 1, levels == 1 ? innermost : outer);
        if (levels > 1) {
            for (Object element : (Object[]) array) {
                arrays(element, counters, index + 2, levels - 1, outer, innermost);
            }
        }
    }

    /** Follows {@code Unsafe.allocateMemory} and {@code reallocateMemory}. */
    @DontInline
    public static void blockAllocated(long address, long bytes, int site) {
        if (address != 0 && !PgoHost.isExcluded()) {
            PgoHost.agent().blockAllocated(address, bytes, site);
        }
    }

    /** Comes before a block is freed or reallocated, since another thread may get its address straight after. */
    @DontInline
    public static void blockFreed(long address) {
        if (address != 0) {
            PgoHost.agent().blockFreed(address);
        }
    }

    /** Follows {@code ByteBuffer.allocateDirect}. */
    @DontInline
    public static void bufferAllocated(ByteBuffer buffer, int site) {
        if (!PgoHost.isExcluded()) {
            PgoHost.agent().bufferAllocated(buffer.capacity(), site);
        }
    }

    /** Follows the allocating methods of a {@code SegmentAllocator}. */
    @DontInline
    public static void segmentAllocated(@Nullable Object segment, Object allocator, int site) {
        if (segment != null && !PgoHost.isExcluded()) {
            PgoHost.agent().segmentAllocated(segment, allocator, site);
        }
    }

    @DontInline
    private static void measure(Class<?> type, int site) {
        INSTANCE_SIZES[site >>> PAGE_BITS][site & IN_PAGE] = PgoHost.agent().instanceSize(type);
    }
}
