package dev.pgo.format.internal.codec;

import java.util.Arrays;

/** The body of one packed field. A chunk's columns grow side by side, so each needs a buffer of its own. */
final class ColumnOutput {
    private byte[] bytes = new byte[256];
    private int size;

    void add(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    void addSigned(long value) {
        add((value << 1) ^ (value >> 63));
    }

    void addFixed(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) {
            bytes[size++] = (byte) (value >>> (8 * i));
        }
    }

    void addBytes(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    byte[] bytes() {
        return bytes;
    }

    boolean allZero() {
        return Arrays.equals(bytes, 0, size, new byte[size], 0, size);
    }

    int size() {
        return size;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + more));
        }
    }
}
