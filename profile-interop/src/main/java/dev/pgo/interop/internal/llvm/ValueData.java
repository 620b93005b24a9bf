package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.bytes.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * A function's value sites, which raw and indexed files store alike: a 32-bit size and number of kinds; and for each
 * kind its 32-bit number and number of sites, a byte for each site's number of values, padding, and pairs of value and
 * count.
 */
final class ValueData {
    /** The kinds of site, by LLVM's number for them. */
    static final List<SiteKind> KINDS = List.of(SiteKind.CALL_TARGET, SiteKind.VALUE, SiteKind.RECEIVER);

    static final int CALLS = 0;
    static final int SIZES = 1;
    static final int VTABLES = 2;

    private static final String WHAT = "a function's value sites";
    private static final int[] IN_SHAPE_ORDER = {VTABLES, CALLS, SIZES};

    private ValueData() {}

    /** Checks the data at a place, and returns its numbers of sites as {@link Records#pack} packs them. */
    static long check(Image image, int start) {
        int at = image.skip(start, 1, 8, WHAT);
        long size = image.u32(start);
        int end = image.skip(start, size, 1, WHAT);
        if (size < 8 || size % 8 != 0) {
            throw image.fault(start, "the size of " + WHAT + " is malformed");
        }
        long packed = 0;
        int seen = 0;
        for (long left = image.u32(start + 4); left > 0; left--) {
            int countsAt = image.skip(at, 1, 8, end, WHAT);
            long kind = image.u32(at);
            long sites = image.u32(at + 4);
            if (kind >= KINDS.size() || (seen & 1 << kind) != 0) {
                throw image.fault(at, "value kind " + kind + " is unknown or comes twice");
            }
            if (sites > Limits.ITEMS) {
                throw image.fault(at, "a function has more sites than the limit of 1,000,000");
            }
            at = image.skip(countsAt, (sites + 7) / 8, 8, end, WHAT);
            long values = 0;
            for (int site = 0; site < sites; site++) {
                values += image.u8(countsAt + site);
            }
            at = image.skip(at, values, 16, end, WHAT);
            seen |= 1 << kind;
            packed |= Records.pack(sites, (int) kind);
        }
        return packed;
    }

    /** Returns the sites of a shape, in its order. */
    static List<Site> sites(long packed) {
        if (packed == 0) {
            return List.of();
        }
        List<Site> sites = new ArrayList<>();
        for (int kind : IN_SHAPE_ORDER) {
            for (int site = 0; site < Records.sites(packed, kind); site++) {
                sites.add(Site.at(KINDS.get(kind), site));
            }
        }
        return sites;
    }

    /** Adds a record's checked data to the histograms that start at an index. */
    static void read(BinaryFile file, int record, Layout layout, Histogram[] histograms, int first) {
        Image image = file.image;
        int start = file.records.valuesAt[record];
        long packed = file.records.sites[record];
        int at = start + 8;
        for (long left = image.u32(start + 4); left > 0; left--) {
            int kind = (int) image.u32(at);
            int sites = Records.sites(packed, kind);
            int countsAt = at + 8;
            int index = first;
            for (int i = 0; IN_SHAPE_ORDER[i] != kind; i++) {
                index += Records.sites(packed, IN_SHAPE_ORDER[i]);
            }
            at = countsAt + ((sites + 7) & -8);
            for (int site = 0; site < sites; site++, index++) {
                int count = image.u8(countsAt + site);
                if (count > 0) {
                    histograms[index] = histograms[index].plus(histogram(file, record, layout, kind, at, count));
                    at += 16 * count;
                }
            }
        }
    }

    private static Histogram histogram(BinaryFile file, int record, Layout layout, int kind, int from, int count) {
        List<Histogram.Value> values = new ArrayList<>(count);
        int externals = 0;
        if (kind == CALLS) {
            file.inspectCallSite(record, from, count);
        }
        for (int at = from; at < from + 16 * count; at += 16) {
            long value = file.image.u64(at);
            String name;
            if (kind == SIZES) {
                name = Long.toUnsignedString(value);
            } else {
                long key = file.keyOfTarget(record, kind, value);
                String known = kind == CALLS
                        ? layout.symbol(key)
                        : file.vtables.byKey().get(key);
                name = key == 0 ? Symbols.external(++externals) : known != null ? known : Symbols.unnamed(key);
            }
            values.add(new Histogram.Value(name, file.image.u64(at + 8)));
        }
        return new Histogram(values, 0);
    }
}
