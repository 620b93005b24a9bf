package dev.pgo.interop.internal.mibc;

/** The metadata tables that dotnet-pgo writes, in the order in which they are stored (ECMA-335 II.22). */
enum Table {
    MODULE(0x00),
    TYPE_REF(0x01),
    TYPE_DEF(0x02),
    METHOD_DEF(0x06),
    MEMBER_REF(0x0A),
    STAND_ALONE_SIG(0x11),
    MODULE_REF(0x1A),
    TYPE_SPEC(0x1B),
    ASSEMBLY(0x20),
    ASSEMBLY_REF(0x23),
    METHOD_SPEC(0x2B);

    /** A token is a table's number, followed by a row of this many bits. */
    static final int ROW_BITS = 24;

    final int number;

    Table(int number) {
        this.number = number;
    }

    boolean holds(int token) {
        return token >>> ROW_BITS == number;
    }

    int token(int row) {
        return number << ROW_BITS | row;
    }
}
