package dev.pgo.interop.internal.pprof;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.pprof.PprofFile.Location;
import dev.pgo.interop.internal.pprof.PprofFile.Sample;
import dev.pgo.interop.internal.tally.SampleTally;
import dev.pgo.interop.internal.tally.SampleTally.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads pprof. A CPU profile of a Go program gives just the call edges that Go's compiler takes from it; any other
 * gives those of whole stacks. Counts that are not CPU samples have their sample type as the dialect.
 */
public final class PprofReader {
    static final String SAMPLES = "samples/count";
    static final String CPU = "cpu/nanoseconds";

    /** The table of facts that has the sampling period, under its {@code type/unit}. */
    static final String PERIOD = "pprof period";

    /** The table of facts whose keys are the Go functions that the profiled binary had inlined somewhere. */
    static final String INLINED = "inlined";

    private static final int FIELDS_TO_TELL = 16;

    /** What Go's compiler takes for one node of its graph. */
    private record Node(long address, Frame frame) {}

    private final PprofFile file;
    private final SampleTally tally = new SampleTally();
    private final int column;
    private final long unit;
    private final String dialect;
    private final boolean go;
    private long total;
    private long stacks;

    private PprofReader(PprofFile file) {
        this.file = file;
        column = column(file);
        String type = file.sampleTypes.get(column);
        boolean timed = type.equals(CPU) && file.periodType.equals(CPU) && file.period > 0;
        unit = timed ? file.period : 1;
        dialect = timed || type.equals(SAMPLES) ? "" : type;
        go = (type.equals(SAMPLES) || type.equals(CPU)) && isGo(file.functions.values());
    }

    /** Returns whether a file starts as pprof does, which has no magic number: with its fields, well formed. */
    public static boolean recognises(byte[] head) {
        int fields = 0;
        boolean typed = false;
        try {
            for (Wire in = new Wire("", head); fields < FIELDS_TO_TELL && in.next(); fields++) {
                switch (in.field()) {
                    case Fields.SAMPLE_TYPE, Fields.PERIOD_TYPE ->
                        typed |= in.record(Fields.VALUE_TYPE_UNIT)[Fields.VALUE_TYPE_NAME] > 0;
                    case Fields.SAMPLE, Fields.MAPPING, Fields.LOCATION, Fields.FUNCTION ->
                        typed |= in.message().next() && fields == FIELDS_TO_TELL - 1;
                    default -> {
                        if (in.field() > Fields.DOC_URL) {
                            return false;
                        }
                    }
                }
            }
            return typed;
        } catch (ProfileException e) {
            // What follows a sample type is the reader's to explain.
            return typed;
        }
    }

    /** Reads an unpacked file, which messages call by the given name. */
    public static Profile read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Limits.ASSEMBLY_BYTES + 1);
        if (bytes.length > Limits.ASSEMBLY_BYTES) {
            throw new ProfileException(
                    name + ": its unpacked size is past the limit of 256 MiB",
                    "Give the profiles that it was made of.");
        }
        try {
            return new PprofReader(new PprofFile(name, bytes)).profile();
        } catch (ArithmeticException e) {
            throw new ProfileException(
                    name + ": its samples add up to less than 0 or more than 2^63 - 1",
                    "If it is the difference of two profiles, give those.",
                    e);
        }
    }

    private Profile profile() {
        file.samples(this::add);
        List<MethodProfile> records = tally.records();
        Header.Builder header = Header.builder(go ? Toolchain.GO : Toolchain.PPROF)
                .dialect(dialect)
                .producer("pprof")
                .samples(dialect.isEmpty() ? Math.max(0, total) : stacks);
        if (file.timeNanos > 0) {
            Instant start = Instant.EPOCH.plusNanos(file.timeNanos);
            header.time(start, start.plusNanos(Math.max(0, file.durationNanos)));
        }
        if (go) {
            Map<String, String> period =
                    file.periodType.equals(CPU) ? Map.of(CPU, Long.toString(file.period)) : Map.of();
            header.facts(Facts.NONE.with(PERIOD, period).with(INLINED, inlined()));
        }
        for (String comment : file.comments) {
            Provenance.restore(comment, total, header);
        }
        return Profile.of(header.build(), records, List.of());
    }

    private Map<String, String> inlined() {
        Map<String, String> inlined = new HashMap<>();
        for (Location location : file.locations.values()) {
            for (int i = 0; i < location.frames().size() - 1 && location.address() != SampleWriter.CALLERS; i++) {
                inlined.put(location.frames().get(i).method(), "");
            }
        }
        return inlined;
    }

    private void add(Sample sample) {
        long value = sample.values().get(column);
        long weight = unit == 1 ? value : Long.signum(value) * Math.max(1, Math.round(Math.abs((double) value) / unit));
        if (weight == 0 || sample.stack().isEmpty()) {
            return;
        }
        total = Math.addExact(total, weight);
        stacks++;
        if (go) {
            addAsGoDoes(sample.stack(), weight);
            return;
        }
        List<Frame> frames = new ArrayList<>();
        sample.stack().forEach(location -> frames.addAll(location.frames()));
        tally.stack(frames, weight);
    }

    /** The compiler looks at two locations, with their inlined frames, and takes each pair of distinct nodes once. */
    private void addAsGoDoes(List<Location> stack, long weight) {
        List<Node> nodes = new ArrayList<>();
        for (Location location : stack.subList(0, Math.min(2, stack.size()))) {
            location.frames().forEach(frame -> nodes.add(new Node(location.address(), frame)));
        }
        tally.self(nodes.get(0).frame, weight);
        Set<List<Node>> seen = new HashSet<>();
        for (int i = 1; i < nodes.size(); i++) {
            if (!nodes.get(i).equals(nodes.get(i - 1)) && seen.add(nodes.subList(i - 1, i + 1))) {
                tally.call(nodes.get(i).frame, nodes.get(i - 1).frame, weight);
            }
        }
    }

    /** Go's choice, or else pprof's: the default type, or the last. */
    private static int column(PprofFile file) {
        int chosen = file.sampleTypes.size() - 1;
        for (int i = 0; i < file.sampleTypes.size(); i++) {
            String type = file.sampleTypes.get(i);
            if (type.equals(SAMPLES) || type.equals(CPU)) {
                return i;
            }
            chosen = !file.defaultType.isEmpty() && type.startsWith(file.defaultType + "/") ? i : chosen;
        }
        return chosen;
    }

    /** The profile of an idle server has no functions, and must still go with those of its other days. */
    private static boolean isGo(Collection<PprofFile.Function> functions) {
        return functions.isEmpty()
                || (functions.stream().anyMatch(function -> function.startLine() != 0)
                        && functions.stream()
                                .anyMatch(function -> function.source().endsWith(".go")
                                        || (function.source().endsWith(".s")
                                                && function.name().startsWith("runtime."))));
    }
}
