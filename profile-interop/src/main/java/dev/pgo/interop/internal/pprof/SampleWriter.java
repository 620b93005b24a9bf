package dev.pgo.interop.internal.pprof;

import dev.pgo.format.internal.sum.SampleUnit;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a sampled profile as pprof. The profile has each method's own samples and its calls, but no stacks, and none are
 * made up: the last column has the own samples in stacks of one frame, and the first has the calls in stacks of two.
 */
final class SampleWriter {
    /** The address of callers. Go tells the two ends of a recursive call apart by it. */
    static final long CALLERS = 1;

    private static final long LEAF = 0;
    private static final String SELF = "self_";
    private static final String CALLS = "call_";

    /** The type of counts that stand for CPU samples but have been scaled. */
    private static final String WEIGHT = "weight/count";

    private final PprofOutput out;
    private final Header header;
    private final boolean forGo;
    private final long nanos;
    private final Dropped dropped;
    private final Map<String, MethodShape> shapes = new HashMap<>();
    private final Map<String, Long> functions = new HashMap<>();

    private SampleWriter(PprofOutput out, Profile profile, boolean forGo) {
        this.out = out;
        this.forGo = forGo;
        header = profile.header();
        nanos = SampleUnit.nanos(header).orElse(forGo ? Column.USUAL_NANOS : 0);
        dropped = Dropped.withHeader(profile);
    }

    /**
     * Writes the profile, and returns what it dropped.
     *
     * @param forGo whether the calls are to have the types of a CPU profile, under which Go's compiler looks for them
     */
    static List<String> write(Profile profile, boolean forGo, OutputStream stream) throws IOException {
        try (OutputStream packed = new BufferedOutputStream(new GZIPOutputStream(stream))) {
            SampleWriter writer = new SampleWriter(new PprofOutput(packed), profile, forGo);
            profile.methods().forEach(method -> writer.shapes.put(method.name(), method.shape()));
            writer.header(
                    profile.methods().stream().mapToLong(SampleWriter::self).sum());
            for (MethodProfile method : profile.methods()) {
                writer.method(method);
            }
            writer.inlined();
            return writer.dropped.phrases();
        }
    }

    /** Returns the column of methods' own samples if this class wrote the file, or else null. */
    static @Nullable Column selfColumn(PprofFile file) {
        int last = file.sampleTypes.size() - 1;
        if (!file.sampleTypes.get(last).startsWith(SELF)
                || file.comments.stream().noneMatch(Provenance::is)) {
            return null;
        }
        String type = file.sampleTypes.get(last).substring(SELF.length());
        return type.equals(Column.SAMPLES) || type.equals(WEIGHT)
                ? new Column(last, "", 1, file.period > 0 ? file.period : Column.USUAL_NANOS)
                : new Column(last, type, 1, 0);
    }

    private void header(long total) throws IOException {
        String cpu = total == header.samples() ? Column.SAMPLES : WEIGHT;
        String[] type = (header.dialect().contains("/") ? header.dialect() : cpu).split("/", 2);
        if (forGo) {
            // With both of Go's own types, pprof can add this file to fresh ones.
            out.sampleType("samples", "count");
            out.sampleType("cpu", "nanoseconds");
        } else {
            out.sampleType(CALLS + type[0], type[1]);
            dropped.add("whole stacks: pprof shows each method's own samples, and its calls with -sample_index=" + CALLS
                    + type[0]
                    + (header.toolchain().has(Trait.NEEDS_START_LINES) ? ". Go's compiler needs a .pgo" : ""));
        }
        out.sampleType(SELF + type[0], type[1]);
        out.defaultSampleType(SELF + type[0]);
        if (nanos > 0) {
            out.period("cpu", "nanoseconds", nanos);
        }
        if (header.start() != null && header.end() != null) {
            out.time(header.start(), header.end());
        }
        out.comment(Provenance.comment(header, total));
    }

    private static long self(MethodProfile method) {
        long self = 0;
        for (int i = 0; i < method.shape().counterCount(); i++) {
            self = Unsigned.add(self, method.counts().counter(i));
        }
        return self;
    }

    private void method(MethodProfile method) throws IOException {
        long self = dropped.signed(self(method));
        if (self > 0) {
            sample(List.of(location(LEAF, method.name(), 0)), 0, self);
        }
        for (int i = 0; i < method.shape().sites().size(); i++) {
            Site site = method.shape().sites().get(i);
            if (site.kind() == SiteKind.CALL) {
                for (Histogram.Value callee : method.counts().site(i).values()) {
                    sample(
                            List.of(location(LEAF, callee.name(), 0), location(CALLERS, method.name(), site.offset())),
                            dropped.signed(callee.count()),
                            0);
                }
            }
        }
    }

    private void sample(List<Long> stack, long calls, long self) throws IOException {
        long time = calls <= Long.MAX_VALUE / Math.max(1, nanos) ? calls * nanos : Long.MAX_VALUE;
        out.sample(stack, forGo ? new long[] {calls, time, self} : new long[] {calls, self}, "");
    }

    private long location(long address, String method, int offset) throws IOException {
        return out.location(address, List.of(line(method, offset)));
    }

    /** Keeps the functions that really were inlined, as the frames of a location that no sample has. */
    private void inlined() throws IOException {
        List<Line> lines = new ArrayList<>();
        for (String method : header.facts().table(PprofReader.INLINED).keySet()) {
            if (functions.containsKey(method)) {
                lines.add(line(method, 0));
            }
        }
        if (!lines.isEmpty()) {
            lines.add(lines.get(0));
            out.location(LEAF, lines);
        }
    }

    private Line line(String method, int offset) throws IOException {
        MethodShape shape = shapes.get(method);
        int start = shape == null ? 0 : shape.line();
        Long function = functions.get(method);
        if (function == null) {
            function = out.function(
                    method.equals(PprofFile.UNKNOWN) ? "" : method, false, shape == null ? "" : shape.source(), start);
            functions.put(method, function);
        }
        return new Line(function, (long) start + offset);
    }
}
