package dev.pgo.interop.internal.pprof;

import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.tally.SampleTally.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The tables of a pprof file, with their references resolved. Fields may come in any order, so each table takes a pass
 * of its own, after those that it refers to. Samples are not held.
 */
final class PprofFile {
    /** The method of a frame that has no name. */
    static final String UNKNOWN = "(unknown)";

    /** An address with the frames inlined at it, innermost first. There is at least one. */
    record Location(long address, List<Frame> frames) {}

    /** A stack, leaf first, with one value for each sample type. */
    record Sample(List<Location> stack, List<Long> values) {}

    record Function(String name, String source, long startLine) {}

    /** Each as {@code type/unit}. */
    final List<String> sampleTypes = new ArrayList<>();

    final List<String> comments = new ArrayList<>();
    final Map<Long, Function> functions = new HashMap<>();
    final Map<Long, Location> locations = new HashMap<>();
    String defaultType = "";
    long period;
    long timeNanos;
    long durationNanos;

    /** The sum of each column, over the samples that have been read. */
    final double[] totals;

    private final String name;
    private final byte[] bytes;
    private final NameBudget budget;
    private final List<String> strings = new ArrayList<>();

    PprofFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
        this.budget = new NameBudget(bytes.length);
        each(Fields.STRING_TABLE, in -> strings.add(in.string()));
        Wire in = new Wire(name, bytes);
        while (in.next()) {
            readField(in);
        }
        if (sampleTypes.isEmpty()) {
            throw in.fault("this is not a pprof profile, or it is cut short: it has no sample types");
        }
        totals = new double[sampleTypes.size()];
        each(Fields.LOCATION, this::readLocation);
    }

    void samples(Consumer<Sample> to) {
        long[] framesLeft = {Limits.NAME_ALLOWANCE + (long) Limits.NAME_RATIO * bytes.length};
        each(Fields.SAMPLE, in -> {
            Sample sample = new Sample(new ArrayList<>(), new ArrayList<>());
            for (Wire field = in.message(); field.next(); ) {
                if (field.field() == Fields.SAMPLE_LOCATION) {
                    field.numbers(id -> add(sample.stack, find(locations, id, "location", in), in));
                } else if (field.field() == Fields.SAMPLE_VALUE) {
                    field.numbers(value -> add(sample.values, value, in));
                }
            }
            if (sample.values.size() != sampleTypes.size()) {
                throw in.fault("a sample has " + sample.values.size() + " values for " + sampleTypes.size() + " types");
            }
            for (Location location : sample.stack) {
                framesLeft[0] -= location.frames.size();
            }
            if (framesLeft[0] < 0) {
                throw in.fault("the stacks expand past the limit of 4 million frames plus 32 for each byte");
            }
            for (int column = 0; column < totals.length; column++) {
                totals[column] += sample.values.get(column).doubleValue();
            }
            to.accept(sample);
        });
    }

    /** Returns one column of the samples' values, without resolving their stacks. */
    LongStream values(int column) {
        LongStream.Builder values = LongStream.builder();
        each(Fields.SAMPLE, in -> {
            int[] index = {0};
            for (Wire field = in.message(); field.next(); ) {
                if (field.field() == Fields.SAMPLE_VALUE) {
                    field.numbers(value -> {
                        if (index[0]++ == column) {
                            values.add(value);
                        }
                    });
                }
            }
        });
        return values.build();
    }

    private void readField(Wire in) {
        switch (in.field()) {
            case Fields.SAMPLE_TYPE -> add(sampleTypes, valueType(in), in);
            case Fields.PERIOD -> period = in.number();
            case Fields.TIME_NANOS -> timeNanos = in.number();
            case Fields.DURATION_NANOS -> durationNanos = in.number();
            case Fields.DEFAULT_SAMPLE_TYPE -> defaultType = string(in.number(), in);
            case Fields.COMMENT -> in.numbers(index -> add(comments, string(index, in), in));
            case Fields.FUNCTION -> readFunction(in);
            default -> {}
        }
    }

    private String valueType(Wire in) {
        long[] type = in.record(Fields.VALUE_TYPE_UNIT);
        return string(type[Fields.VALUE_TYPE_NAME], in) + "/" + string(type[Fields.VALUE_TYPE_UNIT], in);
    }

    private void readFunction(Wire in) {
        long[] fields = in.record(Fields.FUNCTION_START_LINE);
        String called = string(fields[Fields.FUNCTION_NAME], in);
        Function function = new Function(
                called.isEmpty() ? UNKNOWN : called,
                string(fields[Fields.FUNCTION_FILE], in),
                fields[Fields.FUNCTION_START_LINE]);
        define(functions, fields[Fields.ID], function, "function", in);
    }

    private void readLocation(Wire location) {
        long id = 0;
        long address = 0;
        List<Frame> frames = new ArrayList<>(1);
        for (Wire in = location.message(); in.next(); ) {
            switch (in.field()) {
                case Fields.ID -> id = in.number();
                case Fields.LOCATION_ADDRESS -> address = in.number();
                case Fields.LOCATION_LINE -> add(frames, frame(in.record(Fields.LINE_NUMBER), in), in);
                default -> {}
            }
        }
        if (frames.isEmpty()) {
            frames.add(new Frame(UNKNOWN, "", 0, 0, 0));
        }
        define(locations, id, new Location(address, frames), "location", location);
    }

    private Frame frame(long[] fields, Wire in) {
        if (fields[Fields.LINE_FUNCTION] == 0) {
            return new Frame(UNKNOWN, "", 0, 0, 0);
        }
        Function function = find(functions, fields[Fields.LINE_FUNCTION], "function", in);
        long line = fields[Fields.LINE_NUMBER];
        long offset = line - function.startLine;
        if (line != (int) line || offset != (int) offset || function.startLine != (int) function.startLine) {
            throw in.fault("a line number is out of range");
        }
        return new Frame(function.name, function.source, (int) Math.max(0, function.startLine), (int) offset, (int)
                Math.max(0, line));
    }

    private String string(long index, Wire in) {
        if (index < 0 || index >= strings.size()) {
            throw in.fault("the file is cut short or damaged: it has no string " + index);
        }
        String string = strings.get((int) index);
        if (!budget.spend(string.length())) {
            throw in.fault(NameBudget.EXCEEDED);
        }
        return string;
    }

    private void each(int field, Consumer<Wire> reader) {
        for (Wire in = new Wire(name, bytes); in.next(); ) {
            if (in.field() == field) {
                reader.accept(in);
            }
        }
    }

    private static <T> void add(List<T> list, T item, Wire in) {
        if (list.size() == Limits.ITEMS) {
            throw in.fault("a list is longer than the limit of 1,000,000");
        }
        list.add(item);
    }

    private static <T> void define(Map<Long, T> table, long id, T part, String kind, Wire in) {
        if (id == 0 || table.put(id, part) != null) {
            throw in.fault("a " + kind + " has no id, or that of another");
        }
    }

    private static <T> T find(Map<Long, T> table, long id, String kind, Wire in) {
        T part = table.get(id);
        if (part == null) {
            throw in.fault("the file is cut short or damaged: it has no " + kind + " " + id);
        }
        return part;
    }
}
