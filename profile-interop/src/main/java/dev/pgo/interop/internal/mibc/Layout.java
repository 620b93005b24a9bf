package dev.pgo.interop.internal.mibc;

import java.util.function.ToIntFunction;

/**
 * How wide an assembly's columns are, which follows from the sizes of its tables and heaps (ECMA-335 II.24.2.6).
 *
 * @param wideHeaps the heaps that take 4 bytes to index
 */
record Layout(ToIntFunction<Table> rowCount, int wideHeaps) {
    static final int WIDE_STRINGS = 1;
    static final int WIDE_GUIDS = 2;
    static final int WIDE_BLOBS = 4;

    int width(Table table) {
        int width = 0;
        for (Column column : table.columns) {
            width += width(column);
        }
        return width;
    }

    int width(Column column) {
        return switch (column) {
            case U16 -> 2;
            case U32 -> 4;
            case STRING -> heapWidth(WIDE_STRINGS);
            case GUID -> heapWidth(WIDE_GUIDS);
            case BLOB -> heapWidth(WIDE_BLOBS);
            case METHOD_LIST -> isLarge(Table.METHOD_DEF, 0) ? 4 : 2;
            case TYPE, METHOD, SCOPE, PARENT -> width(column.index());
        };
    }

    int width(CodedIndex kind) {
        for (Table table : kind.tables()) {
            if (isLarge(table, kind.tagBits())) {
                return 4;
            }
        }
        return 2;
    }

    private boolean isLarge(Table table, int tagBits) {
        return rowCount.applyAsInt(table) >= 1 << (16 - tagBits);
    }

    private int heapWidth(int flag) {
        return (wideHeaps & flag) == 0 ? 2 : 4;
    }
}
