package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.format.Unread;
import dev.pgo.interop.internal.mibc.Instructions.Kind;
import dev.pgo.interop.internal.tally.KeyedCounts;

/**
 * Reads the instrumentation records of one method. A record is a mask, the fields that differ from the record before
 * (offset, kind, size, other), and then as many data as its size says.
 */
final class InstrumentationData {
    static final String START = "InstrumentationDataStart";
    static final String END = "InstrumentationDataEnd";

    // A kind is a descriptor, two bits of alignment, and in its low four bits the type of its data.
    private static final int DESCRIPTOR_SHIFT = 6;
    private static final int BLOCK_COUNT = 1;
    private static final int HANDLE_COUNT = 2;
    private static final int HANDLE_HISTOGRAM = 3;
    private static final int VERSION = 4;
    private static final int RUNS = 5;
    private static final int EDGE_COUNT = 6;
    private static final int LIKELY_HANDLE = 7;
    private static final int VALUE_COUNT = 8;
    private static final int VALUE_HISTOGRAM = 9;

    private static final int TYPE_MASK = 0xF;
    private static final int NO_DATA = 0;
    private static final int FOUR_BYTES = 1;
    private static final int METHOD_HANDLE = 4;

    static final int INTERFACE_FLAG = 0x4000_0000;
    private static final int LIKELIHOOD_MASK = 0xFF;
    static final int SLOTS = 32;

    private final Instructions in;
    private final Names names;
    private final Unread unread;
    private final KeyedCounts counts;
    private int offset;
    private int kind;
    private int size;
    private int other;
    private long valuesSeen = Long.MAX_VALUE;
    private long runs = 1;

    InstrumentationData(Instructions in, Names names, Unread unread, KeyedCounts counts) {
        this.in = in;
        this.names = names;
        this.unread = unread;
        this.counts = counts;
    }

    /** Adds the records to the counts, and returns how many runs they cover. */
    long read() {
        while (!in.accept(END)) {
            long mask = in.take(Kind.INTEGER, "a record or the end of the instrumentation data");
            if (mask < 1 || mask > 0xF) {
                throw in.fault("a record has the malformed mask " + mask);
            }
            offset = (mask & 1) == 0 ? offset : field("offset");
            kind = (mask & 2) == 0 ? kind : field("kind");
            size = (mask & 4) == 0 ? size : field("size");
            other = (mask & 8) == 0 ? other : field("last field");
            if (size < 0 || size > Limits.ITEMS) {
                throw in.fault("a record declares " + size + " values, and the limit is 1,000,000");
            }
            readData();
        }
        return runs;
    }

    private int field(String name) {
        long value = in.take(Kind.INTEGER, "a record's " + name);
        if (value != (int) value) {
            throw in.fault("a record's " + name + " is out of range");
        }
        return (int) value;
    }

    private void readData() {
        switch (kind >> DESCRIPTOR_SHIFT) {
            case BLOCK_COUNT -> counts.addBlock(offset, counter());
            case EDGE_COUNT -> counts.addEdge(offset, other, counter());
            // This counter stops once the slots are full, so the slots tell as much.
            case HANDLE_COUNT -> counter();
            case VALUE_COUNT -> valuesSeen = counter();
            case HANDLE_HISTOGRAM -> readHandles(1, (other & INTERFACE_FLAG) != 0);
            case LIKELY_HANDLE -> readLikelyHandle();
            case VALUE_HISTOGRAM -> readValues();
            case RUNS -> runs = Math.max(1, other);
            case VERSION -> {}
            default -> skipUnknown();
        }
    }

    private long counter() {
        if (size != 1) {
            throw in.fault("a counter has " + size + " values");
        }
        long count = in.take(Kind.INTEGER, "a count");
        // The runtime's 32-bit counters are unsigned; dotnet-pgo's sums of them may be larger.
        return count < 0 && (kind & TYPE_MASK) == FOUR_BYTES ? Integer.toUnsignedLong((int) count) : count;
    }

    /** A slot is a token, 0 if it was never filled, or another number for a handle that could not be named. */
    private Site readHandles(long weight, boolean interfaceCall) {
        boolean ofMethods = (kind & TYPE_MASK) == METHOD_HANDLE;
        Site site = site(ofMethods ? SiteKind.CALL_TARGET : SiteKind.RECEIVER, interfaceCall);
        for (int i = 0; i < size; i++) {
            if (in.at(Kind.TOKEN)) {
                int token = (int) in.take(Kind.TOKEN, "a token");
                String key = ofMethods ? names.method(token, in.place()) : names.type(token, in.place());
                counts.addValue(site, key, weight);
            } else if (in.take(Kind.INTEGER, "a histogram's slot") != 0) {
                counts.addOther(site, weight);
            }
        }
        return site;
    }

    /** A compressed histogram keeps one handle and its percentage, which stand for a full table of slots. */
    private void readLikelyHandle() {
        long slots = Math.round(Math.min(100, other & LIKELIHOOD_MASK) * SLOTS / 100.0);
        counts.fillWithOther(readHandles(slots, false), SLOTS);
    }

    /** A slot that was never filled is 0, as is the value 0: only the counter before the slots tells them apart. */
    private void readValues() {
        Site site = site(SiteKind.VALUE, false);
        long unfilled = valuesSeen < 0 ? 0 : Math.max(0, size - valuesSeen);
        for (int i = 0; i < size; i++) {
            long value = in.take(Kind.INTEGER, "a histogram's slot");
            if (value == 0 && unfilled > 0) {
                unfilled--;
            } else {
                counts.addValue(site, Long.toString(value), 1);
            }
        }
        valuesSeen = Long.MAX_VALUE;
    }

    private void skipUnknown() {
        unread.add("records of kinds that pgo does not know");
        for (int i = 0; i < size && (kind & TYPE_MASK) != NO_DATA; i++) {
            in.expect(in.at(Kind.TOKEN) ? Kind.TOKEN : Kind.INTEGER, "a record's data");
        }
    }

    private Site site(SiteKind siteKind, boolean interfaceCall) {
        Site site = new Site(siteKind, offset, offset, -1, 0, "", interfaceCall, true);
        counts.addOther(site, 0);
        return site;
    }
}
