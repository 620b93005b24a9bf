package dev.pgo.interop.internal.pprof;

import com.google.protobuf.WireFormat;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import java.nio.charset.StandardCharsets;
import java.util.function.LongConsumer;

/** A cursor over the fields of a protocol buffer message. Its refusals give the byte, counted in unpacked data. */
final class Wire {
    private final String file;
    private final byte[] bytes;
    private final int end;
    private int at;
    private int field;
    private int type;
    private long number;
    private int start;

    Wire(String file, byte[] bytes) {
        this(file, bytes, 0, bytes.length);
    }

    private Wire(String file, byte[] bytes, int at, int end) {
        this.file = file;
        this.bytes = bytes;
        this.at = at;
        this.end = end;
    }

    /** Moves to the next field, and returns whether there is one. */
    boolean next() {
        if (at == end) {
            return false;
        }
        long tag = varint();
        if (tag != (int) tag || tag < 1 << 3) {
            throw fault("a field's number is out of range");
        }
        field = WireFormat.getTagFieldNumber((int) tag);
        type = WireFormat.getTagWireType((int) tag);
        switch (type) {
            case WireFormat.WIRETYPE_VARINT -> number = varint();
            case WireFormat.WIRETYPE_LENGTH_DELIMITED -> take(varint());
            case WireFormat.WIRETYPE_FIXED64 -> take(Long.BYTES);
            case WireFormat.WIRETYPE_FIXED32 -> take(Integer.BYTES);
            default -> throw fault("field " + field + " has an unknown encoding");
        }
        return true;
    }

    int field() {
        return field;
    }

    long number() {
        expect(WireFormat.WIRETYPE_VARINT, "a number");
        return number;
    }

    /** Hands over the numbers of a repeated field, packed or not. */
    void numbers(LongConsumer to) {
        if (type == WireFormat.WIRETYPE_VARINT) {
            to.accept(number);
            return;
        }
        for (Wire packed = message(); packed.at < packed.end; ) {
            to.accept(packed.varint());
        }
    }

    Wire message() {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED, "a message");
        return new Wire(file, bytes, start, at);
    }

    /** Returns the numbers that a small message has in its first fields, by field. One that is absent is 0. */
    long[] record(int lastField) {
        long[] numbers = new long[lastField + 1];
        for (Wire in = message(); in.next(); ) {
            if (in.field <= lastField) {
                numbers[in.field] = in.number();
            }
        }
        return numbers;
    }

    String string() {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED, "a string");
        if (at - start > Limits.TEXT_LENGTH) {
            throw fault("a string is longer than the limit of 1 MiB");
        }
        return new String(bytes, start, at - start, StandardCharsets.UTF_8);
    }

    ProfileException fault(String cause) {
        return new ProfileException(file + ": byte " + at + ": " + cause, "Copy or collect the profile again.");
    }

    private void expect(int wanted, String what) {
        if (type != wanted) {
            throw fault("field " + field + " should be " + what);
        }
    }

    private void take(long length) {
        if (length < 0 || length > end - at) {
            throw fault("the file is cut short or damaged: field " + field + " does not fit");
        }
        start = at;
        at += (int) length;
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && at < end; shift += 7) {
            byte next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw fault("the file is cut short or damaged: a number does not end");
    }
}
