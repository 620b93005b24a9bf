package dev.pgo.interop.internal.pprof;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.name.JvmName;
import dev.pgo.interop.internal.common.Dropped;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;

/** Writes one pprof sample for each method, line and phase. A method's samples add up to its counters. */
public final class PprofWriter {
    private static final int COUNTS = 0;
    private static final int ENTRIES = 1;
    private static final int OBJECTS = 2;
    private static final int BYTES = 3;

    private final PprofOutput out;
    private final Header header;
    private final Dropped dropped;

    private PprofWriter(PprofOutput out, Profile profile) {
        this.out = out;
        this.header = profile.header();
        this.dropped = new Dropped(profile);
    }

    /** Writes the profile, and returns what it dropped. */
    public static List<String> write(Profile profile, OutputStream stream) throws IOException {
        if (Toolchain.of(profile.header()).sampled()) {
            return SampleWriter.write(profile, stream);
        }
        try (OutputStream packed = new BufferedOutputStream(new GZIPOutputStream(stream))) {
            PprofWriter writer = new PprofWriter(new PprofOutput(packed), profile);
            writer.header();
            for (MethodProfile method : profile.methods()) {
                writer.method(method);
            }
            return writer.dropped.phrases();
        }
    }

    private void header() throws IOException {
        dropped.add("single blocks and edges: their counts are added up by method and line");
        out.sampleType("counts", "count");
        out.sampleType("entries", "count");
        if (header.memory()) {
            out.sampleType("alloc_objects", "count");
            out.sampleType("alloc_space", "bytes");
            dropped.add("the types of allocated objects");
        }
        out.defaultSampleType("counts");
        if (header.start() != null && header.end() != null) {
            out.time(header.start(), header.end());
        }
        out.comment("toolchain: " + header.toolchain() + ", runs: " + header.runs());
        if (!header.command().isEmpty()) {
            out.comment("command: " + String.join(" ", header.command()));
        }
        for (Map.Entry<String, String> label : header.labels().entrySet()) {
            out.comment(label.getKey() + "=" + label.getValue());
        }
        for (String note : header.notes()) {
            out.comment(note);
        }
        if (!header.inputs().isEmpty()) {
            dropped.add("the header's list of merged inputs");
        }
    }

    private void method(MethodProfile method) throws IOException {
        MethodShape shape = method.shape();
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            if (!isKept(site) && !method.counts().site(i).isEmpty()) {
                dropped.tally(1, site.kind().label() + " site", "");
            }
        }
        if (method.counts().total() == 0) {
            dropped.tally(1, "method", " without counts");
            return;
        }
        long function =
                out.function(shape.name(), header.toolchain().equals(Toolchain.LLVM), file(shape), shape.line());
        for (int layer = 0; layer < header.layerCount(); layer++) {
            String phase =
                    header.phases().isEmpty() ? "" : header.phases().get(layer).name();
            for (var line : byLine(method.layers().get(layer)).entrySet()) {
                out.sample(
                        List.of(out.location(0, List.of(new PprofOutput.Line(function, line.getKey())))),
                        Arrays.stream(line.getValue()).map(dropped::signed).toArray(),
                        phase);
            }
        }
    }

    private SortedMap<Integer, long[]> byLine(Counts counts) {
        MethodShape shape = counts.shape();
        SortedMap<Integer, long[]> lines = new TreeMap<>();
        add(lines, shape.line(), ENTRIES, counts.entries());
        for (int i = 0; i < shape.counterCount(); i++) {
            add(lines, shape.blocksCounted() ? shape.blocks().get(i).line() : 0, COUNTS, counts.counter(i));
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            if (isKept(site)) {
                add(lines, site.line(), OBJECTS, counts.site(i).total());
                for (Histogram.Value value : counts.site(i).values()) {
                    add(lines, site.line(), BYTES, value.bytes());
                }
            }
        }
        return lines;
    }

    private boolean isKept(Site site) {
        return header.memory() && site.kind() == SiteKind.ALLOCATION;
    }

    private void add(Map<Integer, long[]> lines, int line, int column, long count) {
        if (count != 0) {
            long[] values = lines.computeIfAbsent(line, unused -> new long[(header.memory() ? BYTES : ENTRIES) + 1]);
            values[column] = Unsigned.add(values[column], count);
        }
    }

    /** Puts a JVM source file in its package's folder, where {@code pprof -list} finds it under a source root. */
    private String file(MethodShape shape) {
        if (shape.source().isEmpty() || !header.toolchain().equals(Toolchain.JVM)) {
            return shape.source();
        }
        String folder = JvmName.assume(shape.name()).group().replace('.', '/');
        return folder.isEmpty() ? shape.source() : folder + "/" + shape.source();
    }
}
