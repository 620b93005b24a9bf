package dev.pgo.interop;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.util.ArrayList;
import java.util.List;

/** Builds a pprof file by the field numbers of its profile.proto. Every function starts on line 100. */
final class Pprof {
    private final UnknownFieldSet.Builder profile = UnknownFieldSet.newBuilder();
    private final List<String> strings = new ArrayList<>(List.of(""));
    private final List<String> functions = new ArrayList<>();
    private final List<String> locations = new ArrayList<>();
    private String ending = ".go";
    private int startLine = 100;

    /** Starts a profile with one sample type, such as {@code samples/count}. */
    Pprof(String type) {
        String[] parts = type.split("/", 2);
        add(profile, 1, numbers(string(parts[0]), string(parts[1])));
        add(profile, 11, numbers(string("cpu"), string("nanoseconds")));
        add(profile, 12, 10_000_000);
        add(profile, 9, 1_772_445_600_000_000_000L);
        add(profile, 10, 30_000_000_000L);
    }

    /** Has inlined frames, a deep stack, recursion within and across locations, and a call above the first line. */
    static Pprof sample() {
        return new Pprof("samples/count")
                .sample(5, "hash:1 put:2", "serve:7 loop:3", "main:1")
                .sample(3, "put:4", "serve:7 loop:3", "main:1")
                .sample(2, "walk:0", "walk:0 walk:0", "walk:0")
                .sample(1, "serve:1", "main:-9")
                .sample(4, "idle:0");
    }

    Pprof withPeriod(long nanos) {
        add(profile, 12, nanos);
        return this;
    }

    Pprof withoutStartLines() {
        startLine = 0;
        return this;
    }

    Pprof inFiles(String newEnding) {
        ending = newEnding;
        return this;
    }

    /** Adds locations, leaf first. Each is frames {@code FUNCTION:OFFSET}, innermost first. */
    Pprof sample(long value, String... stack) {
        UnknownFieldSet.Builder sample = UnknownFieldSet.newBuilder();
        for (String location : stack) {
            add(sample, 1, location(location));
        }
        add(sample, 2, value);
        add(profile, 2, sample);
        return this;
    }

    byte[] bytes() {
        UnknownFieldSet.Builder whole = profile.clone();
        for (String string : strings) {
            whole.mergeLengthDelimitedField(6, ByteString.copyFromUtf8(string));
        }
        return whole.build().toByteArray();
    }

    private int location(String frames) {
        if (!locations.contains(frames)) {
            locations.add(frames);
            UnknownFieldSet.Builder location = numbers(locations.size(), 0, 0x1000L + locations.size());
            for (String frame : frames.split(" ", -1)) {
                String[] parts = frame.split(":", 2);
                if (parts.length == 2) {
                    add(location, 4, numbers(function(parts[0]), 100L + Integer.parseInt(parts[1])));
                }
            }
            add(profile, 4, location);
        }
        return locations.indexOf(frames) + 1;
    }

    private int function(String name) {
        if (!functions.contains(name)) {
            functions.add(name);
            add(profile, 5, numbers(functions.size(), string(name), string(name), string("app" + ending), startLine));
        }
        return functions.indexOf(name) + 1;
    }

    private int string(String text) {
        if (!strings.contains(text)) {
            strings.add(text);
        }
        return strings.indexOf(text);
    }

    private static UnknownFieldSet.Builder numbers(long... fields) {
        UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
        for (int i = 0; i < fields.length; i++) {
            add(message, i + 1, fields[i]);
        }
        return message;
    }

    private static void add(UnknownFieldSet.Builder to, int field, long number) {
        to.mergeField(field, Field.newBuilder().addVarint(number).build());
    }

    private static void add(UnknownFieldSet.Builder to, int field, UnknownFieldSet.Builder message) {
        to.mergeLengthDelimitedField(field, message.build().toByteString());
    }
}
