package dev.pgo.interop.internal.llvm;

import dev.pgo.interop.internal.bytes.Limits;
import java.util.Arrays;

/** Where a file's function records lie, in flat arrays that serve one file after another. */
final class Records {
    private static final int SITE_BITS = 20;

    int size;
    /** The {@link Symbols#key} of each name. */
    long[] keys = {};

    long[] hashes = {};
    /** The numbers of sites of each kind, for {@link #sites(long, int)}. */
    long[] sites = {};

    int[] places = {};
    int[] counters = {};
    int[] countersAt = {};
    /** 0 where there are no value sites. */
    int[] valuesAt = {};

    /** Equal for files that have the same records in any order. */
    long fingerprint;

    private LongIndex addresses = new LongIndex(0);

    static int sites(long packed, int kind) {
        return (int) (packed >>> (SITE_BITS * kind)) & ((1 << SITE_BITS) - 1);
    }

    static long pack(long sites, int kind) {
        return sites << (SITE_BITS * kind);
    }

    /** Returns one number for a name and a hash. */
    static long id(long key, long hash) {
        return key ^ LongIndex.mix(hash);
    }

    /** Returns an empty index for so many functions' addresses, which is good until the next call. */
    LongIndex addresses(int functions) {
        addresses = addresses.emptied(functions);
        return addresses;
    }

    void clear() {
        size = 0;
        fingerprint = 0;
    }

    void add(Image image, int place, long key, long hash, long count, int countAt, long packedSites, int valueAt) {
        if (count <= 0 || count > Limits.ITEMS) {
            throw image.fault(place, "a function has no counters, or more than the limit of 1,000,000");
        }
        if (size == keys.length) {
            reserve(2 * size + 256);
        }
        places[size] = place;
        keys[size] = key;
        hashes[size] = hash;
        counters[size] = (int) count;
        countersAt[size] = countAt;
        sites[size] = packedSites;
        valuesAt[size++] = valueAt;
        fingerprint += LongIndex.mix(id(key, hash) + 0x9E3779B97F4A7C15L * packedSites + count);
    }

    void reserve(int capacity) {
        if (capacity > keys.length) {
            keys = Arrays.copyOf(keys, capacity);
            hashes = Arrays.copyOf(hashes, capacity);
            sites = Arrays.copyOf(sites, capacity);
            places = Arrays.copyOf(places, capacity);
            counters = Arrays.copyOf(counters, capacity);
            countersAt = Arrays.copyOf(countersAt, capacity);
            valuesAt = Arrays.copyOf(valuesAt, capacity);
        }
    }
}
