package dev.pgo.diff.internal.noise;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column to each value of each site that saw several. A call can change its receiver, say from one JDK list to
 * another, while every counter stays as it was.
 */
final class SiteColumns {
    /** The columns of one site, which start at {@code start}: one for each of its pooled values. */
    record Span(int method, int record, Site site, List<Histogram.Value> values, int start) {
        int end() {
            return start + values.size();
        }
    }

    private final List<Span> spans = new ArrayList<>();
    private final int[] firstSpanOfMethod;
    private int width;

    SiteColumns(Columns columns) {
        firstSpanOfMethod = new int[columns.methodCount() + 1];
        for (int method = 0; method < columns.methodCount(); method++) {
            for (int record = columns.firstRecord(method); record < columns.firstRecord(method + 1); record++) {
                add(method, record, columns.pooled(record));
            }
            firstSpanOfMethod[method + 1] = spans.size();
        }
    }

    private void add(int method, int record, Counts pooled) {
        for (int i = 0; i < pooled.shape().sites().size(); i++) {
            Site site = pooled.shape().sites().get(i);
            List<Histogram.Value> values = pooled.site(i).values();
            if (values.size() > 1
                    && site.kind() != SiteKind.ALLOCATION
                    && site.kind() != SiteKind.NATIVE
                    && site.kind() != SiteKind.OPAQUE) {
                spans.add(new Span(method, record, site, values, width));
                width += values.size();
            }
        }
    }

    List<Span> spansOf(int method) {
        return spans.subList(firstSpanOfMethod[method], firstSpanOfMethod[method + 1]);
    }

    List<Span> spans() {
        return spans;
    }

    /** Returns a run's histograms in units of its total, given what {@link Columns#find} found. */
    Row row(@Nullable Counts[] found, double total) {
        double[] shares = new double[width];
        for (Span span : spans) {
            Counts counts = found[span.record];
            int site = counts == null
                    ? -1
                    : Collections.binarySearch(counts.shape().sites(), span.site);
            if (counts == null || site < 0) {
                continue;
            }
            for (Histogram.Value value : counts.site(site).values()) {
                int at = Collections.binarySearch(span.values, value);
                if (at >= 0) {
                    shares[span.start + at] = Unsigned.toDouble(value.count()) / total;
                }
            }
        }
        return new Row(shares, total);
    }
}
