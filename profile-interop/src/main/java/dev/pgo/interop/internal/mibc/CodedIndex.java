package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import java.util.List;

/** An index into one of several tables, whose low bits say which (ECMA-335 II.24.2.6). */
record CodedIndex(int tagBits, List<Table> tables) {
    static final CodedIndex TYPE = new CodedIndex(2, List.of(Table.TYPE_DEF, Table.TYPE_REF, Table.TYPE_SPEC));
    static final CodedIndex METHOD = new CodedIndex(1, List.of(Table.METHOD_DEF, Table.MEMBER_REF));
    static final CodedIndex SCOPE =
            new CodedIndex(2, List.of(Table.MODULE, Table.MODULE_REF, Table.ASSEMBLY_REF, Table.TYPE_REF));
    static final CodedIndex PARENT = new CodedIndex(
            3, List.of(Table.TYPE_DEF, Table.TYPE_REF, Table.MODULE_REF, Table.METHOD_DEF, Table.TYPE_SPEC));

    /** Returns the value for a token, which must be of one of the tables. */
    int value(int token) {
        for (int tag = 0; tag < tables.size(); tag++) {
            if (tables.get(tag).holds(token)) {
                return (token & Table.ROW_MASK) << tagBits | tag;
            }
        }
        throw new IllegalArgumentException("a token of another table");
    }

    /** Returns the token for a value that was read from {@code source}. */
    int token(long value, ByteReader source) {
        int tag = (int) value & ((1 << tagBits) - 1);
        long row = value >>> tagBits;
        if (tag >= tables.size() || row >>> Table.ROW_BITS != 0) {
            throw source.fault("index " + value + " points to no table");
        }
        return tables.get(tag).token((int) row);
    }
}
