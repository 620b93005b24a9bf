package dev.pgo.interop.internal.pprof;

import dev.pgo.format.internal.sum.SampleUnit;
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
final class PprofReader {
    /** The table of facts whose keys are the Go functions that the profiled binary had inlined somewhere. */
    static final String INLINED = "inlined";

    private static final int FIELDS_TO_TELL = 16;

    /** What Go's compiler takes for one node of its graph. */
    private record Node(long address, Frame frame) {}

    private final PprofFile file;
    private final SampleTally tally = new SampleTally();
    private final boolean writtenByUs;
    private final Column column;
    private final boolean isOfGo;
    // Go's compiler also needs the functions' first lines.
    private final boolean usableByGo;
    private long total;
    private long stacks;

    private PprofReader(PprofFile file) {
        this.file = file;
        Column self = SampleWriter.selfColumn(file);
        writtenByUs = self != null;
        column = self != null ? self : Column.of(file);
        Collection<PprofFile.Function> functions = file.functions.values();
        // The profile of an idle server has no functions, and must still go with those of its other days.
        boolean idle = functions.isEmpty();
        isOfGo = column.dialect().isEmpty() && (idle || functions.stream().anyMatch(PprofReader::isGo));
        usableByGo = isOfGo && (idle || functions.stream().anyMatch(function -> function.startLine() != 0));
    }

    /** Returns whether a file starts as pprof does, which has no magic number: with its fields, well formed. */
    static boolean recognises(byte[] head) {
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
    static Profile read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
        if (bytes.length > Limits.FILE_BYTES) {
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
        file.samples(writtenByUs ? this::addOwn : this::add);
        List<MethodProfile> records = tally.records();
        Header.Builder header = Header.builder(usableByGo ? Toolchain.GO : Toolchain.PPROF)
                .dialect(column.dialect())
                .producer("pprof")
                .samples(column.samples(total, stacks));
        if (file.timeNanos > 0) {
            Instant start = Instant.EPOCH.plusNanos(file.timeNanos);
            header.time(start, start.plusNanos(Math.max(0, file.durationNanos)));
        }
        Facts facts = column.dialect().isEmpty() ? SampleUnit.with(Facts.NONE, column.nanos(file)) : Facts.NONE;
        if (usableByGo) {
            facts = facts.with(INLINED, inlined());
        } else if (isOfGo) {
            facts = facts.with(Facts.NO_START_LINES, Map.of("", ""));
        }
        header.facts(facts);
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
        long weight = column.count(sample);
        if (weight == 0 || sample.stack().isEmpty()) {
            return;
        }
        total = Math.addExact(total, weight);
        stacks++;
        if (usableByGo) {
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

    /** A file of ours has a method's own samples and its calls apart, the calls in the first column. */
    private void addOwn(Sample sample) {
        List<Frame> frames = sample.stack().stream()
                .map(location -> location.frames().get(0))
                .toList();
        if (frames.size() == 1) {
            tally.self(frames.get(0), column.count(sample));
            total = Math.addExact(total, column.count(sample));
            stacks++;
        } else if (frames.size() == 2) {
            tally.call(frames.get(1), frames.get(0), sample.values().get(0));
        }
    }

    private static boolean isGo(PprofFile.Function function) {
        return function.source().endsWith(".go")
                || (function.source().endsWith(".s") && function.name().startsWith("runtime."));
    }
}
