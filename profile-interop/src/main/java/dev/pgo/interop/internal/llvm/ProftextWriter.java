package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.common.Dropped;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes an LLVM profile in the layout of {@code llvm-profdata merge --text}. */
public final class ProftextWriter {
    static final String VALUE_KINDS = "# Num Value Kinds:";
    static final String BITMAP_BYTES = "# Num Bitmap Bytes:";

    private static final List<String> KIND_NAMES = List.of("IndirectCallTarget", "MemOPSize", "VTableTarget");

    private final Writer out;
    private final Dropped dropped;

    private ProftextWriter(Writer out, Dropped dropped) {
        this.out = out;
        this.dropped = dropped;
    }

    /** Writes the profile, and returns what it dropped. */
    public static List<String> write(Profile profile, OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        ProftextWriter writer = new ProftextWriter(out, Dropped.withHeader(profile));
        writer.flags(profile.header().dialect());
        for (MethodProfile method : profile.methods()) {
            writer.function(method);
        }
        out.flush();
        return writer.dropped.phrases();
    }

    private void flags(String dialect) throws IOException {
        for (String flag : (dialect.isBlank() ? "ir" : dialect.strip()).split("\\s+", -1)) {
            line(":" + flag);
        }
    }

    private void function(MethodProfile method) throws IOException {
        String name = method.name();
        int counters = method.shape().counterCount();
        if (counters == 0 || !fitsLine(name) || name.startsWith(":") || ProftextReader.isNumber(name)) {
            dropped.tally(1, "function", " without counters, or with a name that the format cannot hold");
            return;
        }
        line(name);
        number("# Func Hash:", method.shape().schema());
        number("# Num Counters:", counters);
        line("# Counter Values:");
        for (int i = 0; i < counters; i++) {
            line(Long.toUnsignedString(method.counts().counter(i)));
        }
        sites(method.counts());
        line("");
    }

    private void sites(Counts counts) throws IOException {
        // The compiler finds a site by its position, so the empty ones are written too.
        SortedMap<Integer, List<Histogram>> byKind = new TreeMap<>();
        List<Site> sites = counts.shape().sites();
        for (int i = 0; i < sites.size(); i++) {
            int kind = ProftextReader.KINDS.indexOf(sites.get(i).kind());
            if (kind < 0) {
                dropped.tally(1, sites.get(i).kind().label() + " site", "");
            } else {
                byKind.computeIfAbsent(kind, unused -> new ArrayList<>()).add(counts.site(i));
            }
        }
        if (!byKind.isEmpty()) {
            number(VALUE_KINDS, byKind.size());
        }
        for (var entry : byKind.entrySet()) {
            number("# ValueKind = IPVK_" + KIND_NAMES.get(entry.getKey()) + ":", entry.getKey());
            number("# NumValueSites:", entry.getValue().size());
            for (Histogram histogram : entry.getValue()) {
                histogram(ProftextReader.KINDS.get(entry.getKey()), histogram);
            }
        }
    }

    private void histogram(SiteKind kind, Histogram histogram) throws IOException {
        List<Histogram.Value> values = histogram.values().stream()
                .filter(value ->
                        kind == SiteKind.VALUE ? ProftextReader.isNumber(value.name()) : fitsLine(value.name()))
                .sorted((a, b) -> Long.compareUnsigned(b.count(), a.count()))
                .toList();
        if (histogram.other() != 0 || values.size() < histogram.values().size()) {
            dropped.tally(1, "site", " in part: the counts of values without a usable name");
        }
        line(Integer.toString(values.size()));
        for (Histogram.Value value : values) {
            line(value.name() + ":" + Long.toUnsignedString(value.count()));
        }
    }

    private static boolean fitsLine(String name) {
        return !name.isBlank() && name.strip().charAt(0) != '#' && name.indexOf('\n') < 0 && name.indexOf('\r') < 0;
    }

    private void number(String caption, long value) throws IOException {
        line(caption);
        line(Long.toUnsignedString(value));
    }

    private void line(String text) throws IOException {
        out.write(text);
        out.write('\n');
    }
}
