package dev.pgo.interop.internal.mibc;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteReader;

/** A cursor over the few IL instructions that profiles are spelled in (ECMA-335 III). */
final class Instructions {
    enum Kind {
        INTEGER,
        REAL,
        TOKEN,
        STRING,
        POP,
        END
    }

    private static final int LDC_I4_M1 = 0x15;
    static final int LDC_I4_0 = 0x16;
    private static final int LDC_I4_8 = 0x1E;
    static final int LDC_I4_S = 0x1F;
    static final int LDC_I4 = 0x20;
    static final int LDC_I8 = 0x21;
    private static final int LDC_R4 = 0x22;
    static final int LDC_R8 = 0x23;
    static final int POP = 0x26;
    static final int RET = 0x2A;
    static final int LDSTR = 0x72;
    static final int LDTOKEN = 0xD0;

    private final Metadata metadata;
    private final ByteReader code;
    private Kind kind = Kind.END;
    private long number;
    private String string = "";

    /** Starts at the first instruction. */
    Instructions(Metadata metadata, ByteReader code) {
        this.metadata = metadata;
        this.code = code;
        advance();
    }

    boolean at(Kind wanted) {
        return kind == wanted;
    }

    /** Takes the current instruction if it loads this string. */
    boolean accept(String tag) {
        boolean found = kind == Kind.STRING && string.equals(tag);
        if (found) {
            advance();
        }
        return found;
    }

    /** Takes an integer, a token, or the bits of a real as a double. */
    long take(Kind wanted, String what) {
        long value = number;
        expect(wanted, what);
        return value;
    }

    String takeString(String what) {
        String value = string;
        expect(Kind.STRING, what);
        return value;
    }

    void expect(Kind wanted, String what) {
        if (kind != wanted) {
            throw fault("expected " + what + (kind == Kind.END ? ", but the method's code ends" : ""));
        }
        advance();
    }

    /** Returns the place, for faults in what a token points to. */
    ByteReader place() {
        return code;
    }

    ProfileException fault(String cause) {
        return code.fault(cause);
    }

    void advance() {
        int opcode = code.hasMore() ? code.u8() : RET;
        kind = Kind.INTEGER;
        switch (opcode) {
            case LDC_I4_S -> number = (byte) code.u8();
            case LDC_I4 -> number = code.i32();
            case LDC_I8 -> number = code.i64();
            case LDC_R4, LDC_R8 -> {
                kind = Kind.REAL;
                number = opcode == LDC_R4 ? Double.doubleToLongBits(Float.intBitsToFloat(code.i32())) : code.i64();
            }
            case LDTOKEN -> {
                kind = Kind.TOKEN;
                number = code.i32();
            }
            case LDSTR -> {
                kind = Kind.STRING;
                string = metadata.userString(code);
            }
            case POP -> kind = Kind.POP;
            default -> {
                if (opcode >= LDC_I4_M1 && opcode <= LDC_I4_8) {
                    number = (long) opcode - LDC_I4_0;
                } else if (opcode == RET && !code.hasMore()) {
                    kind = Kind.END;
                } else {
                    throw fault("instruction 0x" + Integer.toHexString(opcode) + " has no place in a profile");
                }
            }
        }
    }
}
