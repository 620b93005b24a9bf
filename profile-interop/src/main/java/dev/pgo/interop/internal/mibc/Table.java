package dev.pgo.interop.internal.mibc;

import static dev.pgo.interop.internal.mibc.Column.BLOB;
import static dev.pgo.interop.internal.mibc.Column.GUID;
import static dev.pgo.interop.internal.mibc.Column.STRING;
import static dev.pgo.interop.internal.mibc.Column.U16;
import static dev.pgo.interop.internal.mibc.Column.U32;

import java.util.List;

/**
 * The metadata tables that dotnet-pgo writes, in the order in which they are stored (ECMA-335 II.22). Indices of fields
 * and parameters take 2 bytes, as there are none, and a version's four numbers are taken as two.
 */
enum Table {
    MODULE(0x00, U16, STRING, GUID, GUID, GUID),
    TYPE_REF(0x01, Column.SCOPE, STRING, STRING),
    TYPE_DEF(0x02, U32, STRING, STRING, Column.TYPE, U16, Column.METHOD_LIST),
    METHOD_DEF(0x06, U32, U16, U16, STRING, BLOB, U16),
    MEMBER_REF(0x0A, Column.PARENT, STRING, BLOB),
    STAND_ALONE_SIG(0x11, BLOB),
    MODULE_REF(0x1A, STRING),
    TYPE_SPEC(0x1B, BLOB),
    ASSEMBLY(0x20, U32, U32, U32, U32, BLOB, STRING, STRING),
    ASSEMBLY_REF(0x23, U32, U32, U32, BLOB, STRING, STRING, BLOB),
    METHOD_SPEC(0x2B, Column.METHOD, BLOB);

    /** The tables that name what other assemblies define. */
    static final List<Table> REFERENCES =
            List.of(TYPE_REF, MEMBER_REF, MODULE_REF, TYPE_SPEC, ASSEMBLY_REF, METHOD_SPEC);

    /** A token is a table's number, followed by a row of this many bits. */
    static final int ROW_BITS = 24;

    static final int ROW_MASK = (1 << ROW_BITS) - 1;

    final int number;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<Column> columns;

    Table(int number, Column... columns) {
        this.columns = List.of(columns);
        this.number = number;
    }

    boolean holds(int token) {
        return token >>> ROW_BITS == number;
    }

    int token(int row) {
        return number << ROW_BITS | row;
    }
}
