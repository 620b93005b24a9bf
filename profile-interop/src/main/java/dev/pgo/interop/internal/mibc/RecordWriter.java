package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.format.Dropped;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Writes the records that {@link InstrumentationData} reads, each with all four of its fields. */
final class RecordWriter {
    private static final int ALL_FIELDS = 0xF;

    // Kinds. That of a 64-bit counter follows that of the 32-bit one.
    private static final int BLOCK_COUNT = 65;
    private static final int HANDLE_COUNT = 177;
    private static final int TYPES = 195;
    private static final int METHODS = 196;
    private static final int RUNS = 320;
    private static final int EDGE_COUNT = 385;
    private static final int VALUE_COUNT = 561;
    private static final int VALUES = 578;

    private static final int CLASS_FLAG = 0x8000_0000;
    private static final int DELEGATE_FLAG = 0x2000_0000;
    private static final int UNKNOWN_HANDLE = 1;

    /** Each observation takes a slot, so a larger histogram is scaled down to about this many. */
    private static final int MOST_SLOTS = 4096;

    private final Code out;
    private final Tokens tokens;
    private final Dropped dropped;

    RecordWriter(Code out, Tokens tokens, Dropped dropped) {
        this.out = out;
        this.tokens = tokens;
        this.dropped = dropped;
    }

    void write(Counts counts, int runs) {
        MethodShape shape = counts.shape();
        out.string(InstrumentationData.START);
        if (runs > 1) {
            record(0, RUNS, 1, runs);
        }
        int wide = Arrays.stream(counts.values()).allMatch(count -> count >>> 31 == 0) ? 0 : 1;
        for (int i = 0; shape.blocksCounted() && i < shape.blocks().size(); i++) {
            record(shape.blocks().get(i).offset(), BLOCK_COUNT + wide, 1, 0).integers(dropped.signed(counts.block(i)));
        }
        for (int i = 0; i < shape.edges().size(); i++) {
            Edge edge = shape.edges().get(i);
            record(
                            shape.blocks().get(edge.from()).offset(),
                            EDGE_COUNT + wide,
                            1,
                            shape.blocks().get(edge.to()).offset())
                    .integers(dropped.signed(counts.edge(i)));
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            switch (site.kind()) {
                case RECEIVER -> histogram(site, counts.site(i), HANDLE_COUNT, TYPES, flags(site, shape));
                case CALL_TARGET -> histogram(site, counts.site(i), HANDLE_COUNT, METHODS, flags(site, shape));
                case VALUE -> histogram(site, counts.site(i), VALUE_COUNT, VALUES, 0);
                default -> {}
            }
        }
        out.string(InstrumentationData.END);
    }

    /** The JIT finds a histogram only straight after its counter. */
    private void histogram(Site site, Histogram histogram, int counterKind, int kind, int flags) {
        double scale = Math.min(1, MOST_SLOTS / Unsigned.toDouble(histogram.total()));
        if (scale < 1) {
            dropped.add("the size of histograms of more than 4,096 observations: their shares are kept");
        }
        List<Histogram.Value> named = histogram.values().stream()
                .filter(value -> kind == VALUES ? value.name().matches("-?\\d{1,19}") : tokens.knows(value.name()))
                .toList();
        dropped.tally(histogram.values().size() - named.size(), "name", " in histograms, for want of an identity");
        // A histogram of numbers has no slot value that means "unknown".
        int unknown = kind == VALUES ? 0 : slots(histogram.total() - new Histogram(named, 0).total(), scale);
        int filled = unknown
                + named.stream().mapToInt(value -> slots(value.count(), scale)).sum();
        int size = Math.max(filled, InstrumentationData.SLOTS);
        record(site.offset(), counterKind, 1, flags).integers(filled);
        record(site.offset(), kind, size, flags);
        for (Histogram.Value value : named) {
            for (int left = slots(value.count(), scale); left > 0; left--) {
                if (kind == VALUES) {
                    out.integers(new BigInteger(value.name()).longValue());
                } else {
                    out.token(tokens.of(value.name()));
                }
            }
        }
        for (int slot = filled - unknown; slot < size; slot++) {
            out.integers(slot < filled ? UNKNOWN_HANDLE : 0);
        }
    }

    private static int slots(long count, double scale) {
        return count == 0 ? 0 : (int) Math.max(1, Math.round(Unsigned.toDouble(count) * scale));
    }

    /** A call whose methods are counted and whose receivers are not is a delegate's. */
    private static int flags(Site site, MethodShape shape) {
        if (site.interfaceCall()) {
            return CLASS_FLAG | InstrumentationData.INTERFACE_FLAG;
        }
        boolean virtual = Collections.binarySearch(shape.sites(), Site.at(SiteKind.RECEIVER, site.key())) >= 0;
        return virtual ? CLASS_FLAG : CLASS_FLAG | DELEGATE_FLAG;
    }

    private Code record(int offset, int kind, int size, int other) {
        return out.integers(ALL_FIELDS, offset, kind, size, other);
    }
}
