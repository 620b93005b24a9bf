package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Builds an assembly with the tables that dotnet-pgo writes, from ECMA-335 II.22 to II.25. */
final class AssemblyBuilder {
    /** {@code ldtoken}, among the strings and numbers of a method's code. */
    record Token(int value) {}

    static final Object POP = new Object();

    private static final int TYPE_REF = 0x01;
    private static final int METHOD_DEF = 0x06;
    private static final int MEMBER_REF = 0x0A;
    private static final int TYPE_SPEC = 0x1B;
    private static final int METHOD_SPEC = 0x2B;
    private static final int SECTION_ADDRESS = 0x2000;
    private static final int SECTION_OFFSET = 0x200;
    private static final int CLI_HEADER = 72;

    private final Blob strings = Blob.of(0);
    private final Blob blobs = Blob.of(0);
    private final Blob userStrings = Blob.of(0);
    private final Blob bodies = new Blob();
    // Rows are written last, when the widths of their columns are known.
    private final Map<Integer, List<Consumer<Blob>>> tables = new TreeMap<>();

    AssemblyBuilder() {
        int name = string("test.mibc");
        row(0x00, out -> out.fixed(2, 0).fixed(width(strings), name).fixed(2, 0, 0, 0));
        row(
                0x02,
                out -> out.fixed(4, 0)
                        .fixed(width(strings), name, 0)
                        .fixed(width(2, TYPE_REF, TYPE_SPEC), 0)
                        .fixed(2, 1, 1));
        row(0x20, out -> out.fixed(4, 0, 0, 0, 0).fixed(width(blobs), 0).fixed(width(strings), name, 0));
        row(
                0x23,
                out -> out.fixed(4, 0, 0, 0)
                        .fixed(width(blobs), 0)
                        .fixed(width(strings), name, 0)
                        .fixed(width(blobs), 0));
    }

    int type(String namespace, String name) {
        return typeRef(1 << 2 | 2, namespace, name);
    }

    int nested(int outer, String name) {
        return typeRef(rowOf(outer) << 2 | 3, "", name);
    }

    int typeSpec(Blob signature) {
        int blob = blob(signature);
        return row(TYPE_SPEC, out -> out.fixed(width(blobs), blob));
    }

    Token member(int owner, String name, Blob signature) {
        int parent = rowOf(owner) << 3 | (owner >>> 24 == TYPE_REF ? 1 : 4);
        int text = string(name);
        int blob = blob(signature);
        return new Token(row(
                MEMBER_REF,
                out -> out.fixed(width(3, TYPE_REF, TYPE_SPEC), parent)
                        .fixed(width(strings), text)
                        .fixed(width(blobs), blob)));
    }

    Token instance(Token generic, Blob signature) {
        int blob = blob(signature);
        return new Token(row(
                METHOD_SPEC,
                out -> out.fixed(width(1, MEMBER_REF), rowOf(generic.value) << 1 | 1)
                        .fixed(width(blobs), blob)));
    }

    /** Adds a method whose code is tokens, strings, numbers, {@link #POP}, raw blobs and lists of those. */
    Token method(String name, Object... instructions) {
        Blob code = new Blob();
        emit(code, List.of(instructions));
        bodies.padTo((bodies.size() + 3) & ~3);
        int address = SECTION_ADDRESS + CLI_HEADER + bodies.size();
        if (code.size() < 64) {
            bodies.add(code.size() << 2 | 2).add(code);
        } else {
            bodies.fixed(2, 0x3003, 8).fixed(4, code.size(), 0).add(code);
        }
        int text = string(name);
        return new Token(row(
                METHOD_DEF,
                out -> out.fixed(4, address, 0)
                        .fixed(width(strings), text)
                        .fixed(width(blobs), 0)
                        .fixed(2, 1)));
    }

    /** Returns a profile with one group. */
    byte[] profile(Object... group) {
        method("AssemblyDictionary", "App;", method("Assemblies_App;_1", group), POP);
        return build();
    }

    byte[] build() {
        bodies.padTo((bodies.size() + 3) & ~3);
        Blob metadata = metadata();
        Blob section = new Blob()
                .fixed(4, CLI_HEADER, 0x50002, SECTION_ADDRESS + CLI_HEADER + bodies.size(), metadata.size())
                .padTo(CLI_HEADER)
                .add(bodies)
                .add(metadata);
        Blob optional = new Blob()
                .fixed(2, 0x10B)
                .padTo(208)
                .fixed(4, SECTION_ADDRESS, CLI_HEADER)
                .padTo(224);
        return Blob.of('M', 'Z')
                .padTo(0x3C)
                .fixed(4, 0x80)
                .padTo(0x80)
                .add('P', 'E', 0, 0)
                .fixed(2, 0x14C, 1)
                .fixed(4, 0, 0, 0)
                .fixed(2, optional.size(), 0x2022)
                .add(optional)
                .add(".text\0\0\0".getBytes(UTF_8))
                .fixed(4, section.size(), SECTION_ADDRESS, section.size(), SECTION_OFFSET)
                .padTo(SECTION_OFFSET)
                .add(section)
                .toByteArray();
    }

    private Blob metadata() {
        Blob rows = new Blob().fixed(4, 0).add(2, 0, (width(strings) == 4 ? 1 : 0) | (width(blobs) == 4 ? 4 : 0), 1);
        rows.fixed(8, tables.keySet().stream().mapToLong(table -> 1L << table).sum(), 0);
        tables.values().forEach(table -> rows.fixed(4, table.size()));
        tables.values().forEach(table -> table.forEach(row -> row.accept(rows)));
        Map<String, Blob> streams = new LinkedHashMap<>();
        streams.put("#~\0\0", rows);
        streams.put("#Strings\0\0\0\0", strings);
        streams.put("#US\0", userStrings);
        streams.put("#Blob\0\0\0", blobs);
        Blob root = Blob.of('B', 'S', 'J', 'B')
                .fixed(4, 0x10001, 0, 4)
                .add('v', '4', 0, 0)
                .fixed(2, 0, streams.size());
        int start = root.size()
                + streams.keySet().stream().mapToInt(name -> 8 + name.length()).sum();
        Blob contents = new Blob();
        streams.forEach((name, stream) -> {
            root.fixed(4, start + contents.size(), stream.size()).add(name.getBytes(UTF_8));
            contents.add(stream);
        });
        return root.add(contents);
    }

    private void emit(Blob code, Object item) {
        if (item instanceof List<?> list) {
            list.forEach(each -> emit(code, each));
        } else if (item instanceof Token token) {
            code.add(0xD0).fixed(4, token.value);
        } else if (item instanceof String text) {
            code.add(0x72).fixed(4, 0x70 << 24 | userStrings.size());
            userStrings
                    .compressed(2 * text.length() + 1)
                    .add(text.getBytes(UTF_16LE))
                    .add(0);
        } else if (item instanceof Integer value) {
            if (value >= -1 && value <= 8) {
                code.add(0x16 + value);
            } else {
                code.add(
                        value == value.byteValue()
                                ? Blob.of(0x1F, value)
                                : Blob.of(0x20).fixed(4, value));
            }
        } else if (item instanceof Long value) {
            code.add(0x21).fixed(8, value);
        } else if (item instanceof Double value) {
            code.add(0x23).fixed(8, Double.doubleToLongBits(value));
        } else {
            code.add(item instanceof Blob raw ? raw : Blob.of(0x26));
        }
    }

    private int typeRef(int scope, String namespace, String name) {
        int nameAt = string(name);
        int namespaceAt = string(namespace);
        return row(TYPE_REF, out -> out.fixed(width(2, TYPE_REF), scope).fixed(width(strings), nameAt, namespaceAt));
    }

    private int row(int table, Consumer<Blob> columns) {
        List<Consumer<Blob>> rows = tables.computeIfAbsent(table, unused -> new ArrayList<>());
        rows.add(columns);
        return table << 24 | rows.size();
    }

    private int string(String text) {
        int at = strings.size();
        strings.add(text.getBytes(UTF_8)).add(0);
        return at;
    }

    private int blob(Blob content) {
        int at = blobs.size();
        blobs.compressed(content.size()).add(content);
        return at;
    }

    private int width(int tagBits, int... targets) {
        for (int table : targets) {
            if (tables.getOrDefault(table, List.of()).size() >= 1 << (16 - tagBits)) {
                return 4;
            }
        }
        return 2;
    }

    private static int width(Blob heap) {
        return heap.size() < 1 << 16 ? 2 : 4;
    }

    private static int rowOf(int token) {
        return token & 0xFFFFFF;
    }
}
