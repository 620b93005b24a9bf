package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Takes the rows that identify methods and types out of their assembly, so that those of many files can be united and
 * written again.
 *
 * <p>A row becomes its table's name and its columns, joined by {@link #SEPARATOR}, and its key is a hash of that. It
 * refers to another row by key. A blob is hexadecimal, with the key of each type in it set off by spaces. An assembly's
 * key is of its name alone, so that a new version replaces the old.
 */
final class Identities {
    /** The table of facts that has the rows, by key. {@code Facts.IDENTITY} has the key of each name. */
    static final String ROWS = "dotnet rows";

    /** The table of facts that has the group of each listed method: the assemblies that must be compiled with it. */
    static final String GROUPS = "dotnet groups";

    /** No name in an assembly has it. */
    static final String SEPARATOR = "\0";

    /** The key of the profile's own module. */
    static final String MODULE = "";

    private static final int ASSEMBLY_NAME = 5;

    private final Metadata metadata;
    private final TypeNames types;
    private final Map<Integer, String> keys = new HashMap<>();
    private final Map<String, String> rows = new HashMap<>();
    private final Map<String, String> assemblies = new HashMap<>();
    private int depth;

    Identities(Metadata metadata, TypeNames types) {
        this.metadata = metadata;
        this.types = types;
    }

    Map<String, String> rows() {
        return rows;
    }

    /** Returns the assembly that defines a row's method or type. */
    String assembly(String key) {
        return assemblies.getOrDefault(key, "");
    }

    /** Returns the key of a token that was read from {@code source}, and whose name has been spelled. */
    String key(int token, ByteReader source) {
        if (Table.MODULE.holds(token)) {
            return MODULE;
        }
        String key = keys.get(token);
        if (key == null) {
            if (++depth > Limits.DEPTH) {
                throw source.fault(TypeNames.TOO_DEEP);
            }
            Table table = Table.REFERENCES.stream()
                    .filter(each -> each.holds(token))
                    .findFirst()
                    .orElse(Table.TYPE_REF);
            key = add(table, metadata.row(table, token, source));
            depth--;
            keys.put(token, key);
        }
        return key;
    }

    private String add(Table table, ByteReader row) {
        List<String> fields = new ArrayList<>(List.of(table.name()));
        List<String> referred = new ArrayList<>();
        for (Column column : table.columns) {
            fields.add(
                    switch (column) {
                        case U32 -> Long.toString(row.u32());
                        case STRING -> metadata.string(row);
                        case BLOB -> blob(metadata.blob(row), referred);
                        default -> refer(metadata.token(row, column.index()), row, referred);
                    });
        }
        String text = metadata.spend(String.join(SEPARATOR, fields), row);
        boolean isAssembly = table == Table.ASSEMBLY_REF;
        UUID hash = UUID.nameUUIDFromBytes(
                (isAssembly ? fields.get(ASSEMBLY_NAME) : text).getBytes(StandardCharsets.UTF_8));
        String key = Long.toUnsignedString(hash.getMostSignificantBits() ^ hash.getLeastSignificantBits(), 36);
        rows.put(key, text);
        assemblies.put(
                key, isAssembly ? fields.get(ASSEMBLY_NAME) : assembly(referred.isEmpty() ? "" : referred.get(0)));
        return key;
    }

    private String blob(ByteReader in, List<String> referred) {
        StringBuilder text = new StringBuilder();
        while (in.hasMore()) {
            if (types.isAtToken(in)) {
                text.append(' ')
                        .append(refer(CodedIndex.TYPE.token(Compressed.read(in), in), in, referred))
                        .append(' ');
            } else {
                HexFormat.of().toHexDigits(text, (byte) in.u8());
            }
        }
        return text.toString();
    }

    private String refer(int token, ByteReader source, List<String> referred) {
        String key = key(token, source);
        referred.add(key);
        return key;
    }
}
