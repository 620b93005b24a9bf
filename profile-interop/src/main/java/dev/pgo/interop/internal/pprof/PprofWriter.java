package dev.pgo.interop.internal.pprof;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.format.Dropped;
import dev.pgo.interop.internal.pprof.PprofOutput.Line;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one pprof sample for each method, line and phase. A method's samples add up to its counters. Call edges are
 * samples of two frames, under a sample type of their own: counts do not say how a method's work divides among callers.
 */
final class PprofWriter {
    private static final int COUNTS = 0;
    private static final int ENTRIES = 1;
    private static final int OBJECTS = 2;
    private static final int BYTES = 3;

    /** The sites whose values become call edges as they stand. */
    private static final Set<SiteKind> CALLS = Set.of(SiteKind.CALL, SiteKind.CALL_TARGET);

    private final PprofOutput out;
    private final Header header;
    private final Dropped dropped;
    // The call edges of each layer, which are the last column if there are any.
    private final List<List<CallEdge>> calls = new ArrayList<>();
    private final boolean hasCalls;
    private final int columns;
    private final Map<String, Line> starts = new HashMap<>();

    private PprofWriter(PprofOutput out, Profile profile) {
        this.out = out;
        this.header = profile.header();
        this.dropped = new Dropped(profile);
        for (int layer = 0; layer < header.layerCount(); layer++) {
            calls.add(CallGraph.of(profile.phase(phase(layer)).orElse(profile)).edges());
        }
        hasCalls = calls.stream().anyMatch(edges -> !edges.isEmpty());
        columns = (header.memory() ? BYTES : ENTRIES) + (hasCalls ? 2 : 1);
    }

    /** Writes the profile, and returns what it dropped. */
    static List<String> write(Profile profile, OutputStream stream) throws IOException {
        if (profile.header().toolchain().sampled()) {
            return SampleWriter.write(profile, false, stream);
        }
        try (OutputStream packed = new BufferedOutputStream(new GZIPOutputStream(stream))) {
            PprofWriter writer = new PprofWriter(new PprofOutput(packed), profile);
            writer.header();
            for (MethodProfile method : profile.methods()) {
                writer.method(method);
            }
            for (int layer = 0; layer < writer.calls.size(); layer++) {
                writer.calls(layer);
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
        if (hasCalls) {
            out.sampleType("calls", "count");
        }
        if (calls.stream().flatMap(List::stream).anyMatch(CallEdge::isEstimate)) {
            out.comment("some call edges are estimates");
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
    }

    private void method(MethodProfile method) throws IOException {
        MethodShape shape = method.shape();
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            if (!isKept(site)
                    && !CALLS.contains(site.kind())
                    && !method.counts().site(i).isEmpty()) {
                dropped.tally(1, site.kind().label() + " site", "");
            }
        }
        if (method.counts().total() == 0) {
            dropped.tally(1, "method", " without counts");
            return;
        }
        long function = start(shape.name(), shape).function();
        for (int layer = 0; layer < header.layerCount(); layer++) {
            for (var line : byLine(method.layers().get(layer)).entrySet()) {
                out.sample(
                        List.of(out.location(0, List.of(new Line(function, line.getKey())))),
                        Arrays.stream(line.getValue()).map(dropped::signed).toArray(),
                        phase(layer));
            }
        }
    }

    private void calls(int layer) throws IOException {
        for (CallEdge edge : calls.get(layer)) {
            Line caller = new Line(start(edge.caller().name(), edge.caller()).function(), edge.line());
            long[] values = new long[columns];
            values[columns - 1] = dropped.signed(edge.count());
            out.sample(
                    List.of(out.location(0, List.of(start(edge.callee(), null))), out.location(0, List.of(caller))),
                    values,
                    phase(layer));
        }
    }

    /** Returns a function's first line, and writes the function if it is new. A callee may have no shape. */
    private Line start(String name, @Nullable MethodShape shape) throws IOException {
        Line start = starts.get(name);
        if (start == null) {
            int line = shape == null ? 0 : shape.line();
            boolean mangled = header.toolchain().has(Trait.MANGLED_NAMES);
            start = new Line(out.function(name, mangled, shape == null ? "" : file(shape), line), line);
            starts.put(name, start);
        }
        return start;
    }

    private String phase(int layer) {
        return header.phases().isEmpty() ? "" : header.phases().get(layer).name();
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
            long[] values = lines.computeIfAbsent(line, unused -> new long[columns]);
            values[column] = Unsigned.add(values[column], count);
        }
    }

    /** Puts a JVM source file in its package's folder, where {@code pprof -list} finds it under a source root. */
    private String file(MethodShape shape) {
        if (shape.source().isEmpty() || !header.toolchain().has(Trait.DESCRIBES_CLASS_FILES)) {
            return shape.source();
        }
        String folder = JvmName.assume(shape.name()).group().replace('.', '/');
        return folder.isEmpty() ? shape.source() : folder + "/" + shape.source();
    }
}
