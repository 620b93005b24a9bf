package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Facts;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.Text;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** Puts the rows that {@link Identities} took out of assemblies into a new one, each when it is first needed. */
final class Tokens {
    private final Facts facts;
    private final AssemblyWriter assembly;
    private final Map<String, Integer> tokens = new HashMap<>(Map.of(Identities.MODULE, Table.MODULE.token(1)));

    Tokens(Facts facts, AssemblyWriter assembly) {
        this.facts = facts;
        this.assembly = assembly;
    }

    boolean knows(String name) {
        return facts.get(Facts.IDENTITY, name) != null;
    }

    /** Returns the token of a method or type that is known. */
    int of(String name) {
        try {
            return token(facts.table(Facts.IDENTITY).getOrDefault(name, ""), 0);
        } catch (IllegalArgumentException e) {
            throw new ProfileException(
                    "cannot write a .mibc: the stored identity of " + Text.quote(name) + " is damaged",
                    MibcWriter.REMEDY,
                    e);
        }
    }

    private int token(String key, int depth) {
        Integer token = tokens.get(key);
        if (token == null) {
            String[] fields = facts.table(Identities.ROWS).getOrDefault(key, "").split(Identities.SEPARATOR, -1);
            Table table = Table.valueOf(fields[0]);
            if (!Table.REFERENCES.contains(table)
                    || fields.length != table.columns.size() + 1
                    || depth > Limits.DEPTH) {
                throw new IllegalArgumentException(key);
            }
            long[] columns = new long[table.columns.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = column(table.columns.get(i), fields[i + 1], depth + 1);
            }
            token = assembly.row(table, columns);
            tokens.put(key, token);
        }
        return token;
    }

    private long column(Column column, String field, int depth) {
        return switch (column) {
            case U32 -> Long.parseLong(field);
            case STRING -> assembly.string(field);
            case BLOB -> assembly.blob(blob(field.split(" ", -1), depth));
            default -> column.index().value(token(field, depth));
        };
    }

    private byte[] blob(String[] parts, int depth) {
        ByteWriter blob = new ByteWriter();
        for (int i = 0; i < parts.length; i++) {
            if (i % 2 == 0) {
                blob.bytes(HexFormat.of().parseHex(parts[i]));
            } else {
                blob.bytes(Compressed.of(CodedIndex.TYPE.value(token(parts[i], depth))));
            }
        }
        return blob.toByteArray();
    }
}
