package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Collects the tables, heaps and global methods of an assembly (ECMA-335 II.24). Equal content gives equal bytes. */
final class AssemblyWriter {
    private static final String NAME = "profile.mibc";
    private static final int SHA_1 = 0x8004;
    private static final int PUBLIC_STATIC = 0x16;
    private static final String NO_PARAMETERS = "000001";
    private static final int FAT_HEADER = 0x3003;
    private static final int STACK = 8;
    private static final int NARROW_HEAP = 1 << 16;

    private final Map<Table, List<long[]>> tables = new EnumMap<>(Table.class);
    private final ByteWriter bodies = new ByteWriter();
    private final Heap strings = new Heap();
    private final Heap userStrings = new Heap();
    private final Heap blobs = new Heap();

    private static final class Heap {
        final ByteWriter bytes = new ByteWriter().zeros(1);
        final Map<String, Integer> offsets = new HashMap<>(Map.of("", 0));

        int offset(String key, ByteWriter content) {
            return offsets.computeIfAbsent(key, unused -> {
                int offset = bytes.size();
                bytes.bytes(content);
                return offset;
            });
        }
    }

    AssemblyWriter() {
        row(Table.MODULE, 0, string(NAME), 1, 0, 0);
        row(Table.TYPE_DEF, 0, string("<Module>"), 0, 0, 1, 1);
        row(Table.ASSEMBLY, SHA_1, 0, 0, 0, 0, string(NAME), 0);
    }

    /** Adds a row, and returns its token. */
    int row(Table table, long... columns) {
        List<long[]> rows = tables.computeIfAbsent(table, unused -> new ArrayList<>());
        rows.add(columns);
        return table.token(rows.size());
    }

    int string(String text) {
        return strings.offset(text, new ByteWriter().terminated(text));
    }

    int blob(byte[] content) {
        return blobs.offset(
                HexFormat.of().formatHex(content), Compressed.of(content.length).bytes(content));
    }

    /** Returns the token of a string that code loads. Its last byte tells whether it goes beyond ASCII. */
    int userString(String text) {
        ByteWriter content = Compressed.of(2 * text.length() + 1)
                .bytes(text.getBytes(StandardCharsets.UTF_16LE))
                .fixed(1, text.chars().allMatch(character -> character < 0x7F) ? 0 : 1);
        return Metadata.USER_STRING << Table.ROW_BITS | userStrings.offset("'" + text, content);
    }

    /** Adds a global method, and returns its token. */
    int method(String name, ByteWriter code) {
        int address = PeWriter.BODIES + bodies.align(4).size();
        bodies.fixed(2, FAT_HEADER, STACK).fixed(4, code.size(), 0).bytes(code);
        int signature = blob(HexFormat.of().parseHex(NO_PARAMETERS));
        return row(Table.METHOD_DEF, address, 0, PUBLIC_STATIC, string(name), signature, 1);
    }

    ByteWriter image() {
        Map<String, ByteWriter> streams = new LinkedHashMap<>();
        streams.put("#~", tableStream());
        streams.put("#Strings", strings.bytes);
        streams.put("#US", userStrings.bytes);
        streams.put("#Blob", blobs.bytes);
        ByteWriter all = new ByteWriter().bytes(bodies);
        streams.values().forEach(all::bytes);
        UUID id = UUID.nameUUIDFromBytes(all.toByteArray());
        streams.put("#GUID", new ByteWriter().fixed(8, id.getMostSignificantBits(), id.getLeastSignificantBits()));

        ByteWriter version = new ByteWriter().terminated("v4.0.30319").align(4);
        ByteWriter root =
                new ByteWriter().fixed(4, Metadata.MAGIC).fixed(2, 1, 1).fixed(4, 0, version.size());
        root.bytes(version).fixed(2, 0, streams.size());
        int start = root.size()
                + streams.keySet().stream()
                        .mapToInt(name -> 8 + ((name.length() + 4) & -4))
                        .sum();
        ByteWriter contents = new ByteWriter();
        streams.forEach((name, stream) -> {
            root.fixed(4, start + contents.size(), stream.align(4).size())
                    .terminated(name)
                    .align(4);
            contents.bytes(stream);
        });
        return PeWriter.image(bodies, root.bytes(contents));
    }

    private ByteWriter tableStream() {
        int wide = (strings.bytes.align(4).size() < NARROW_HEAP ? 0 : Layout.WIDE_STRINGS)
                | (blobs.bytes.align(4).size() < NARROW_HEAP ? 0 : Layout.WIDE_BLOBS);
        Layout layout =
                new Layout(table -> tables.getOrDefault(table, List.of()).size(), wide);
        long present =
                tables.keySet().stream().mapToLong(table -> 1L << table.number).sum();
        ByteWriter out = new ByteWriter().fixed(4, 0).fixed(1, 2, 0, wide, 1).fixed(8, present, 0);
        tables.values().forEach(rows -> out.fixed(4, rows.size()));
        tables.forEach((table, rows) -> {
            for (long[] row : rows) {
                for (int i = 0; i < row.length; i++) {
                    out.fixed(layout.width(table.columns.get(i)), row[i]);
                }
            }
        });
        return out;
    }
}
