package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.NameBudget;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * An assembly's tables and heaps (ECMA-335 II.24). A row is a cursor: {@link #string}, {@link #blob} and {@link #token}
 * each read its next column.
 */
final class Metadata {
    static final int MAGIC = 0x424A5342;
    static final int USER_STRING = 0x70;
    private static final int STREAM_NAME_LENGTH = 32;

    private final NameBudget budget;
    private final Map<String, ByteReader> streams = new HashMap<>();
    private final Map<Table, Long> rowCounts = new EnumMap<>(Table.class);
    private final Map<Table, ByteReader> tables = new EnumMap<>(Table.class);
    private final Map<Integer, String> userStrings = new HashMap<>();
    private final Layout layout;

    Metadata(ByteReader root, NameBudget budget) {
        this.budget = budget;
        if (root.i32() != MAGIC) {
            throw root.fault("the metadata's signature is missing");
        }
        root.skip(8).take("the runtime's version", root.u32());
        for (int left = root.skip(2).u16(); left > 0; left--) {
            long offset = root.u32();
            long size = root.u32();
            String name = root.terminated(STREAM_NAME_LENGTH);
            root.skip(-root.position() & 3);
            streams.put(name, root.part("the stream " + name, offset, size));
        }
        ByteReader header = stream("#~", root);
        layout = new Layout(this::rowCount, header.skip(6).u8());
        readTables(header.skip(1));
    }

    int rowCount(Table table) {
        return rowCounts.getOrDefault(table, 0L).intValue();
    }

    /** Returns the row of a token, which was read from {@code source} and must be of this table. */
    ByteReader row(Table table, int token, ByteReader source) {
        int row = token & Table.ROW_MASK;
        if (!table.holds(token) || row == 0 || row > rowCount(table)) {
            throw source.fault("token 0x" + Integer.toHexString(token) + " points to no "
                    + (table.holds(token) ? "row" : "table that may be used here"));
        }
        int width = layout.width(table);
        return Objects.requireNonNull(tables.get(table)).part("a row", (row - 1L) * width, width);
    }

    String string(ByteReader row) {
        long offset = index(row, layout.width(Column.STRING));
        return spend(stream("#Strings", row).from(offset, row).terminated(Limits.TEXT_LENGTH), row);
    }

    ByteReader blob(ByteReader row) {
        ByteReader blob = stream("#Blob", row).from(index(row, layout.width(Column.BLOB)), row);
        return blob.take("a signature", Compressed.read(blob));
    }

    int token(ByteReader row, CodedIndex kind) {
        return kind.token(index(row, layout.width(kind)), row);
    }

    /** Returns the string of the token that is next in {@code code}. */
    String userString(ByteReader code) {
        return userStrings.computeIfAbsent(code.i32(), token -> {
            if (token >>> Table.ROW_BITS != USER_STRING) {
                throw code.fault("token 0x" + Integer.toHexString(token) + " points to no string");
            }
            ByteReader string = stream("#US", code).from(token & Table.ROW_MASK, code);
            return spend(string.text(Compressed.read(string) & -2, StandardCharsets.UTF_16LE), code);
        });
    }

    /** Charges text to the file's budget for names, and returns it. */
    String spend(String text, ByteReader source) {
        if (!budget.spend(text.length())) {
            throw source.fault(NameBudget.EXCEEDED);
        }
        return text;
    }

    private void readTables(ByteReader header) {
        long present = header.i64();
        long known = Arrays.stream(Table.values())
                .mapToLong(table -> 1L << table.number)
                .sum();
        if ((present & ~known) != 0) {
            throw header.fault("this assembly is not a .mibc profile: it defines fields, parameters or attributes");
        }
        header.skip(8);
        for (Table table : Table.values()) {
            rowCounts.put(table, (present >>> table.number & 1) == 0 ? 0 : header.u32());
        }
        rowCounts.forEach((table, rows) -> tables.put(table, header.take("a table", rows * layout.width(table))));
    }

    private ByteReader stream(String name, ByteReader source) {
        ByteReader stream = streams.get(name);
        if (stream == null) {
            throw source.fault("the metadata has no stream " + name);
        }
        return stream;
    }

    private static long index(ByteReader row, int width) {
        return width == 2 ? row.u16() : row.u32();
    }
}
