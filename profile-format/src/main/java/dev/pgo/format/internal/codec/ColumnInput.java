package dev.pgo.format.internal.codec;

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

    /** Returns whether the message has no such field. */
    boolean absent() {
        return end == 0;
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

    /** Reads a row of counts. Their lengths are too irregular to predict, so no branch depends on them. */
    long[] next(int count) {
        long[] values = new long[checked(count)];
        byte[] source = bytes;
        int position = at;
        int index = 0;
        long value = 0;
        int shift = 0;
        int allShifts = 0;
        for (int stop = end; index < count && position < stop; position++) {
            int b = source[position];
            // All ones if the number goes on, and zero at its last byte.
            int more = b >> 7;
            value |= (long) (b & 0x7f) << shift;
            values[index] = value;
            index += 1 + more;
            value &= more;
            shift = (shift + 7) & more;
            allShifts |= shift;
        }
        if (index < count || allShifts >= Long.SIZE) {
            throw tooShort();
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
