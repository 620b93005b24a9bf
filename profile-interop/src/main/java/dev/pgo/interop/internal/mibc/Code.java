package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteWriter;

/** Writes the instructions that {@link Instructions} reads. */
final class Code {
    private final AssemblyWriter assembly;
    private final ByteWriter bytes = new ByteWriter();

    Code(AssemblyWriter assembly) {
        this.assembly = assembly;
    }

    Code integers(long... values) {
        for (long value : values) {
            if (value >= -1 && value <= 8) {
                bytes.fixed(1, Instructions.LDC_I4_0 + value);
            } else if (value == (byte) value) {
                bytes.fixed(1, Instructions.LDC_I4_S, value);
            } else if (value == (int) value) {
                bytes.fixed(1, Instructions.LDC_I4).fixed(4, value);
            } else {
                bytes.fixed(1, Instructions.LDC_I8).fixed(8, value);
            }
        }
        return this;
    }

    Code real(double value) {
        bytes.fixed(1, Instructions.LDC_R8).fixed(8, Double.doubleToLongBits(value));
        return this;
    }

    Code token(int token) {
        bytes.fixed(1, Instructions.LDTOKEN).fixed(4, token);
        return this;
    }

    Code string(String text) {
        bytes.fixed(1, Instructions.LDSTR).fixed(4, assembly.userString(text));
        return this;
    }

    Code pop() {
        bytes.fixed(1, Instructions.POP);
        return this;
    }

    Code ret() {
        bytes.fixed(1, Instructions.RET);
        return this;
    }

    /** Makes this the code of a global method, and returns its token. */
    int define(String name) {
        return assembly.method(name, bytes);
    }
}
