package dev.pgo.interop.internal.pprof;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Streams the parts of pprof's {@code perftools.profiles.Profile}, and numbers its strings, functions and locations. */
final class PprofOutput {
    /** A source line of the function with this id. */
    record Line(long function, long number) {}

    private record Location(long address, List<Line> lines) {}

    private static final int ONLY_MAPPING = 1;

    private final OutputStream out;
    private final Map<String, Integer> strings = new HashMap<>();
    private final Map<Location, Long> locations = new HashMap<>();
    private long functions;

    PprofOutput(OutputStream out) throws IOException {
        this.out = out;
        string("");
        // Without it, pprof looks for a binary to take names from.
        part(Fields.MAPPING, new Message().number(Fields.ID, ONLY_MAPPING).number(Fields.MAPPING_HAS_FUNCTIONS, 1));
    }

    void sampleType(String name, String unit) throws IOException {
        part(Fields.SAMPLE_TYPE, valueType(name, unit));
    }

    void period(String name, String unit, long period) throws IOException {
        new Message()
                .message(Fields.PERIOD_TYPE, valueType(name, unit))
                .number(Fields.PERIOD, period)
                .writeTo(out);
    }

    void defaultSampleType(String name) throws IOException {
        new Message().number(Fields.DEFAULT_SAMPLE_TYPE, string(name)).writeTo(out);
    }

    void time(Instant start, Instant end) throws IOException {
        new Message()
                .number(Fields.TIME_NANOS, TimeUnit.MILLISECONDS.toNanos(start.toEpochMilli()))
                .number(Fields.DURATION_NANOS, TimeUnit.NANOSECONDS.convert(Duration.between(start, end)))
                .writeTo(out);
    }

    void comment(String text) throws IOException {
        new Message().number(Fields.COMMENT, string(text)).writeTo(out);
    }

    /**
     * Writes a function and returns its id.
     *
     * @param mangled whether pprof should demangle the name, which also strips whatever is in brackets
     */
    long function(String name, boolean mangled, String file, int line) throws IOException {
        part(
                Fields.FUNCTION,
                new Message()
                        .number(Fields.ID, ++functions)
                        .number(Fields.FUNCTION_NAME, string(name))
                        .number(Fields.FUNCTION_SYSTEM_NAME, string(mangled ? name : ""))
                        .number(Fields.FUNCTION_FILE, string(file))
                        .number(Fields.FUNCTION_START_LINE, line));
        return functions;
    }

    /** Returns the id of a location, whose lines are inlined into one another, innermost first. */
    long location(long address, List<Line> lines) throws IOException {
        Location key = new Location(address, lines);
        Long id = locations.get(key);
        if (id == null) {
            id = locations.size() + 1L;
            locations.put(key, id);
            Message location = new Message()
                    .number(Fields.ID, id)
                    .number(Fields.LOCATION_MAPPING, ONLY_MAPPING)
                    .number(Fields.LOCATION_ADDRESS, address);
            for (Line line : lines) {
                location.message(
                        Fields.LOCATION_LINE,
                        new Message()
                                .number(Fields.LINE_FUNCTION, line.function)
                                .number(Fields.LINE_NUMBER, line.number));
            }
            part(Fields.LOCATION, location);
        }
        return id;
    }

    /** Writes a sample whose stack is of locations, leaf first. An empty phase gives no label. */
    void sample(List<Long> stack, long[] values, String phase) throws IOException {
        Message sample = new Message();
        for (long location : stack) {
            sample.number(Fields.SAMPLE_LOCATION, location);
        }
        for (long value : values) {
            sample.number(Fields.SAMPLE_VALUE, value);
        }
        if (!phase.isEmpty()) {
            sample.message(
                    Fields.SAMPLE_LABEL,
                    new Message().number(Fields.LABEL_KEY, string("phase")).number(Fields.LABEL_TEXT, string(phase)));
        }
        part(Fields.SAMPLE, sample);
    }

    private Message valueType(String name, String unit) throws IOException {
        return new Message().number(Fields.VALUE_TYPE_NAME, string(name)).number(Fields.VALUE_TYPE_UNIT, string(unit));
    }

    private int string(String text) throws IOException {
        Integer index = strings.get(text);
        if (index == null) {
            index = strings.size();
            strings.put(text, index);
            new Message().string(Fields.STRING_TABLE, text).writeTo(out);
        }
        return index;
    }

    private void part(int field, Message part) throws IOException {
        new Message().message(field, part).writeTo(out);
    }
}
