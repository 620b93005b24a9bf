package dev.pgo.format.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A cursor over one packed field. A fault in the data is an {@link IllegalArgumentException}. */
final class ColumnInput {
    private final byte[] bytes;
    private final int end;
    private int at;

    ColumnInput(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.at = start;
        this.end = end;
    }

    /** Returns the bytes left, which also bounds the values left. */
    int remaining() {
        return end - at;
    }

    long next() {
        long value = 0;
        for (int shift = 0; shift < 64 && at < end; shift += 7) {
            byte b = bytes[at++];
            value |= (b & 0x7fL) << shift;
            if (b >= 0) {
                return value;
            }
        }
        throw tooShort();
    }

    /**
     * Reads a row of counts. Their lengths are too irregular for a branch predictor, so each is cut out of an 8-byte
     * word without a branch.
     */
    long[] next(int count) {
        long[] values = new long[checked(count)];
        ByteBuffer source = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int lastWord = end - Long.BYTES;
        int position = at;
        for (int i = 0; i < values.length; i++) {
            long word = position <= lastWord ? source.getLong(position) : -1;
            long stops = ~word & 0x8080808080808080L;
            if (stops == 0) {
                at = position;
                values[i] = next();
                position = at;
                continue;
            }
            long value = word & (stops ^ (stops - 1));
            value = (value & 0x007f007f007f007fL) | ((value & 0x7f007f007f007f00L) >>> 1);
            value = (value & 0x00003fff00003fffL) | ((value & 0x3fff00003fff0000L) >>> 2);
            values[i] = (value & 0x000000000fffffffL) | ((value & 0x0fffffff00000000L) >>> 4);
            position += (Long.numberOfTrailingZeros(stops) + 1) >>> 3;
        }
        at = position;
        return values;
    }

    /** Reads a number from 0 to below the bound. */
    int nextBelow(int bound) {
        long value = next();
        if (value < 0 || value >= bound) {
            throw new IllegalArgumentException("a number is out of range");
        }
        return (int) value;
    }

    int nextInt() {
        return nextBelow(Integer.MAX_VALUE);
    }

    /** Reads a signed difference and adds it to the base. */
    int nextFrom(int base) {
        long zigzag = next();
        long value = base + ((zigzag >>> 1) ^ -(zigzag & 1));
        if (value != (int) value) {
            throw new IllegalArgumentException("a number is out of range");
        }
        return (int) value;
    }

    long nextFixed(int width) {
        checked(width);
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (bytes[at++] & 0xffL) << (8 * i);
        }
        return value;
    }

    void nextBytes(byte[] target, int offset, int length) {
        System.arraycopy(bytes, at, target, offset, checked(length));
        at += length;
    }

    /** Returns the count if the column can hold that many values, so that it is safe to allocate for them. */
    int checked(int count) {
        if (count > remaining()) {
            throw tooShort();
        }
        return count;
    }

    private static IllegalArgumentException tooShort() {
        return new IllegalArgumentException("a column has too few values");
    }
}
