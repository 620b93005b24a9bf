package dev.pgo.interop.internal.pprof;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Streams the parts of pprof's {@code perftools.profiles.Profile}, and numbers its strings, functions and locations. */
final class PprofOutput {
    // The fields of Profile.
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING_TABLE = 6;
    private static final int TIME_NANOS = 9;
    private static final int DURATION_NANOS = 10;
    private static final int COMMENT = 13;
    private static final int DEFAULT_SAMPLE_TYPE = 14;

    // The fields of its parts. Mapping, Location and Function all start with an id.
    private static final int ID = 1;
    private static final int VALUE_TYPE_NAME = 1;
    private static final int VALUE_TYPE_UNIT = 2;
    private static final int SAMPLE_LOCATION = 1;
    private static final int SAMPLE_VALUE = 2;
    private static final int SAMPLE_LABEL = 3;
    private static final int LABEL_KEY = 1;
    private static final int LABEL_TEXT = 2;
    private static final int MAPPING_HAS_FUNCTIONS = 7;
    private static final int LOCATION_MAPPING = 2;
    private static final int LOCATION_LINE = 4;
    private static final int LINE_FUNCTION = 1;
    private static final int LINE_NUMBER = 2;
    private static final int FUNCTION_NAME = 2;
    private static final int FUNCTION_SYSTEM_NAME = 3;
    private static final int FUNCTION_FILE = 4;
    private static final int FUNCTION_START_LINE = 5;

    private static final int ONLY_MAPPING = 1;

    private final OutputStream out;
    private final Map<String, Integer> strings = new HashMap<>();
    private long functions;
    private long locations;

    PprofOutput(OutputStream out) throws IOException {
        this.out = out;
        string("");
        // Without it, pprof looks for a binary to take names from.
        part(MAPPING, new Message().number(ID, ONLY_MAPPING).number(MAPPING_HAS_FUNCTIONS, 1));
    }

    void sampleType(String name, String unit) throws IOException {
        part(SAMPLE_TYPE, new Message().number(VALUE_TYPE_NAME, string(name)).number(VALUE_TYPE_UNIT, string(unit)));
    }

    void defaultSampleType(String name) throws IOException {
        new Message().number(DEFAULT_SAMPLE_TYPE, string(name)).writeTo(out);
    }

    void time(Instant start, Instant end) throws IOException {
        new Message()
                .number(TIME_NANOS, TimeUnit.MILLISECONDS.toNanos(start.toEpochMilli()))
                .number(DURATION_NANOS, TimeUnit.NANOSECONDS.convert(Duration.between(start, end)))
                .writeTo(out);
    }

    void comment(String text) throws IOException {
        new Message().number(COMMENT, string(text)).writeTo(out);
    }

    /**
     * Writes a function and returns its id.
     *
     * @param mangled whether pprof should demangle the name, which also strips whatever is in brackets
     */
    long function(String name, boolean mangled, String file, int line) throws IOException {
        part(
                FUNCTION,
                new Message()
                        .number(ID, ++functions)
                        .number(FUNCTION_NAME, string(name))
                        .number(FUNCTION_SYSTEM_NAME, string(mangled ? name : ""))
                        .number(FUNCTION_FILE, string(file))
                        .number(FUNCTION_START_LINE, line));
        return functions;
    }

    /** Writes a sample whose stack is one line of one function. An empty phase gives no label. */
    void sample(long function, int line, long[] values, String phase) throws IOException {
        Message place = new Message().number(LINE_FUNCTION, function).number(LINE_NUMBER, line);
        part(
                LOCATION,
                new Message()
                        .number(ID, ++locations)
                        .number(LOCATION_MAPPING, ONLY_MAPPING)
                        .message(LOCATION_LINE, place));
        Message sample = new Message().number(SAMPLE_LOCATION, locations);
        for (long value : values) {
            sample.number(SAMPLE_VALUE, value);
        }
        if (!phase.isEmpty()) {
            sample.message(
                    SAMPLE_LABEL,
                    new Message().number(LABEL_KEY, string("phase")).number(LABEL_TEXT, string(phase)));
        }
        part(SAMPLE, sample);
    }

    private int string(String text) throws IOException {
        Integer index = strings.get(text);
        if (index == null) {
            index = strings.size();
            strings.put(text, index);
            new Message().string(STRING_TABLE, text).writeTo(out);
        }
        return index;
    }

    private void part(int field, Message part) throws IOException {
        new Message().message(field, part).writeTo(out);
    }
}
