package dev.pgo.interop.internal.pprof;

import com.google.protobuf.WireFormat;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.nio.charset.StandardCharsets;
import java.util.function.LongConsumer;

/** A cursor over the fields of a protocol buffer message. Its refusals give the byte, counted in unpacked data. */
final class Wire {
    private static final String REMEDY = "Copy or collect the profile again.";

    private final ByteReader in;
    private int field;
    private int type;
    private long number;
    private int start;

    Wire(String file, byte[] bytes) {
        this(new ByteReader(file, bytes, REMEDY));
    }

    private Wire(ByteReader in) {
        this.in = in;
    }

    /** Moves to the next field, and returns whether there is one. */
    boolean next() {
        if (!in.hasMore()) {
            return false;
        }
        long tag = in.varint();
        if (tag != (int) tag || tag < 1 << 3) {
            throw fault("a field's number is out of range");
        }
        field = WireFormat.getTagFieldNumber((int) tag);
        type = WireFormat.getTagWireType((int) tag);
        switch (type) {
            case WireFormat.WIRETYPE_VARINT -> number = in.varint();
            case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
                long length = in.varint();
                start = in.position();
                in.skip(length);
            }
            case WireFormat.WIRETYPE_FIXED64 -> in.skip(Long.BYTES);
            case WireFormat.WIRETYPE_FIXED32 -> in.skip(Integer.BYTES);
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
        for (Wire packed = message(); packed.in.hasMore(); ) {
            to.accept(packed.in.varint());
        }
    }

    Wire message() {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED, "a message");
        return new Wire(content());
    }

    /** Returns the numbers that a small message has in its first fields, by field. One that is absent is 0. */
    long[] record(int lastField) {
        long[] numbers = new long[lastField + 1];
        for (Wire part = message(); part.next(); ) {
            if (part.field <= lastField) {
                numbers[part.field] = part.number();
            }
        }
        return numbers;
    }

    String string() {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED, "a string");
        ByteReader content = content();
        if (content.size() > Limits.TEXT_LENGTH) {
            throw fault("a string is longer than the limit of 1 MiB");
        }
        return content.text(content.size(), StandardCharsets.UTF_8);
    }

    ProfileException fault(String cause) {
        return in.fault(cause);
    }

    private ByteReader content() {
        return in.part("a field", start, in.position() - start);
    }

    private void expect(int wanted, String what) {
        if (type != wanted) {
            throw fault("field " + field + " should be " + what);
        }
    }
}
