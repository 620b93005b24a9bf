package dev.pgo.interop.internal.pprof;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.Trait;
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

/** Writes a sampled profile as pprof, with its call edges and each method's own samples. For Go it is a default.pgo. */
public final class SampleWriter {
    /** Go's own, for a profile that does not give one. */
    private static final long DEFAULT_PERIOD = 10_000_000;

    /** The address of callers, whose frames only look inlined. Go tells a recursive call's leaf apart by it. */
    static final long CALLERS = 1;

    private static final long LEAF = 0;

    private final PprofOutput out;
    private final Header header;
    private final Dropped dropped;
    private final Map<String, MethodShape> shapes = new HashMap<>();
    private final Map<String, Long> functions = new HashMap<>();
    private final Stacks stacks = new Stacks();
    private long total;

    private SampleWriter(PprofOutput out, Profile profile) {
        this.out = out;
        this.header = profile.header();
        this.dropped = Dropped.withHeader(
                profile.withHeader(header.toBuilder().time(null, null).runs(1).build()));
    }

    /** Writes the profile, and returns what it dropped. */
    public static List<String> write(Profile profile, OutputStream stream) throws IOException {
        try (OutputStream packed = new BufferedOutputStream(new GZIPOutputStream(stream))) {
            SampleWriter writer = new SampleWriter(new PprofOutput(packed), profile);
            profile.methods().forEach(writer::add);
            long period = writer.header();
            for (Stacks.Stack stack : writer.stacks.make()) {
                writer.sample(stack, period);
            }
            writer.inlined();
            return writer.dropped.phrases();
        }
    }

    private void add(MethodProfile method) {
        shapes.put(method.name(), method.shape());
        for (int i = 0; i < method.shape().counterCount(); i++) {
            long self = dropped.signed(method.counts().counter(i));
            stacks.addSelf(method.name(), self);
            total += self;
        }
        for (int i = 0; i < method.shape().sites().size(); i++) {
            Site site = method.shape().sites().get(i);
            if (site.kind() == SiteKind.CALL) {
                for (Histogram.Value callee : method.counts().site(i).values()) {
                    stacks.addCall(
                            new Stacks.Call(method.name(), site.offset()),
                            callee.name(),
                            dropped.signed(callee.count()));
                }
            }
        }
    }

    /** Returns the nanoseconds that a sample stands for, or 0 if the file is to have no column for time. */
    private long header() throws IOException {
        String[] type = (header.dialect().isEmpty() ? PprofReader.SAMPLES : header.dialect()).split("/", 2);
        out.sampleType(type[0], type.length == 2 ? type[1] : "");
        if (header.start() != null && header.end() != null) {
            out.time(header.start(), header.end());
        }
        out.comment(Provenance.comment(header, total));
        if (!isGo() || !header.dialect().isEmpty()) {
            return 0;
        }
        // With Go's own two types, pprof can add this file to fresh ones.
        String stored = header.facts().get(PprofReader.PERIOD, PprofReader.CPU);
        long period = stored != null && stored.matches("[1-9]\\d{0,17}") ? Long.parseLong(stored) : DEFAULT_PERIOD;
        out.sampleType("cpu", "nanoseconds");
        out.period("cpu", "nanoseconds", period);
        return period;
    }

    private void sample(Stacks.Stack stack, long period) throws IOException {
        List<Long> locations = new ArrayList<>();
        locations.add(out.location(LEAF, List.of(line(stack.leaf(), 0))));
        List<Line> callers = new ArrayList<>();
        for (Stacks.Call call : stack.calls()) {
            callers.add(line(call.caller(), call.offset()));
        }
        if (isGo() && !callers.isEmpty()) {
            // The compiler looks no further than the second location, but at all that is inlined there.
            locations.add(out.location(CALLERS, callers));
        } else {
            for (Line caller : callers) {
                locations.add(out.location(CALLERS, List.of(caller)));
            }
        }
        long weight = stack.weight();
        long time = Math.abs(weight) <= Long.MAX_VALUE / Math.max(1, period) ? weight * period : Long.MAX_VALUE;
        out.sample(locations, period == 0 ? new long[] {weight} : new long[] {weight, time}, "");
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

    private boolean isGo() {
        return header.toolchain().has(Trait.NEEDS_START_LINES);
    }
}
