package dev.pgo.format.internal.codec;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Histogram;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The {@code Counts} message. */
public final class CountsCodec {
    private static final int STRINGS = 1;
    private static final int COUNTS = 2;
    private static final int SITE_SIZE = 3;
    private static final int SITE_OTHER = 4;
    private static final int VALUE_NAME = 5;
    private static final int VALUE_COUNT = 6;
    private static final int VALUE_BYTES = 7;

    private CountsCodec() {}

    public static byte[] encode(Chunk.Layer layer) throws IOException {
        ColumnOutput counts = new ColumnOutput();
        for (int i = 0; i < layer.valueCount(); i++) {
            counts.add(layer.value(i));
        }
        StringTable strings = new StringTable();
        ColumnOutput sizes = new ColumnOutput();
        ColumnOutput others = new ColumnOutput();
        ColumnOutput names = new ColumnOutput();
        ColumnOutput valueCounts = new ColumnOutput();
        ColumnOutput bytes = new ColumnOutput();
        for (Histogram site : layer.sites()) {
            sizes.add(site.values().size());
            others.add(site.other());
            for (Histogram.Value value : site.values()) {
                names.add(strings.indexOf(value.name()));
                valueCounts.add(value.count());
                bytes.add(value.bytes());
            }
        }
        MessageOutput out = new MessageOutput();
        out.strings(STRINGS, strings.strings());
        out.column(COUNTS, counts);
        out.column(SITE_SIZE, sizes);
        out.column(SITE_OTHER, others);
        out.column(VALUE_NAME, names);
        out.column(VALUE_COUNT, valueCounts);
        out.column(VALUE_BYTES, bytes);
        return out.toBytes();
    }

    public static Chunk.Layer decode(MessageInput in, ShapeCache.Entry shapes) {
        long[] counts = in.column(COUNTS).next(shapes.valueCount);
        List<String> strings = in.strings(STRINGS);
        ColumnInput sizes = in.column(SITE_SIZE);
        ColumnInput others = in.column(SITE_OTHER);
        ColumnInput names = in.column(VALUE_NAME);
        ColumnInput valueCounts = in.column(VALUE_COUNT);
        ColumnInput bytes = in.column(VALUE_BYTES);
        Histogram[] sites = new Histogram[shapes.siteCount + shapes.unknownSiteCount()];
        for (int i = 0; i < sites.length; i++) {
            int size = names.checked(sizes.nextInt());
            long other = others.next();
            if (size == 0 && other == 0) {
                sites[i] = Histogram.EMPTY;
                continue;
            }
            Histogram.Value[] values = new Histogram.Value[size];
            for (int j = 0; j < size; j++) {
                String name = strings.get(names.nextBelow(strings.size()));
                values[j] = new Histogram.Value(name, valueCounts.next(), bytes.next());
            }
            sites[i] = new Histogram(List.of(values), other);
        }
        in.checkColumnsDrained();
        if (sites.length > shapes.siteCount) {
            for (int i = 0, stored = -1; i < shapes.siteCount; i++) {
                stored = shapes.unknownSites.nextClearBit(stored + 1);
                sites[i] = sites[stored];
            }
            sites = Arrays.copyOf(sites, shapes.siteCount);
        }
        return new Chunk.Layer(counts, sites);
    }
}
