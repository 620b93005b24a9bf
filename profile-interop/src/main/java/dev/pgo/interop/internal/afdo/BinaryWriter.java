package dev.pgo.interop.internal.afdo;

import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.interop.internal.llvm.Cutoffs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.DeflaterOutputStream;

/** Writes the forms of {@link BinaryForm}. */
final class BinaryWriter {
    private static final int TABLE_ROW = 4 * Long.BYTES;

    private record Section(int kind, long flags, ByteWriter bytes) {}

    private final Contents contents;
    private final List<String> names;
    private final Map<String, Integer> indices = new HashMap<>();
    private final List<Section> sections = new ArrayList<>();

    private BinaryWriter(Contents contents) {
        this.contents = contents;
        Set<String> used = new HashSet<>(contents.functions.keySet());
        contents.functions.values().forEach(function -> function.walk(node -> used.add(node.place.callee())));
        used.remove("");
        names = used.stream().sorted().toList();
        names.forEach(name -> indices.put(name, indices.size()));
    }

    static void write(Contents contents, OutputStream stream) throws IOException {
        BinaryWriter writer = new BinaryWriter(contents);
        ByteWriter out = new ByteWriter()
                .varint(BinaryForm.MAGIC + (contents.isExtended() ? BinaryForm.EXTENDED : BinaryForm.PLAIN))
                .varint(BinaryForm.VERSION);
        if (contents.isExtended()) {
            writer.addSections();
            writer.writeSections(out);
        } else {
            out.bytes(writer.summary()).bytes(writer.names());
            contents.hottestFirst().forEach(function -> writer.writeFunction(function, out));
        }
        out.drainTo(stream);
    }

    private void addSections() throws IOException {
        add(
                BinaryForm.SUMMARY,
                (contents.has(Contents.PARTIAL) ? BinaryForm.PARTIAL : 0)
                        | (contents.has(Contents.FLOW_SENSITIVE) ? BinaryForm.FLOW_SENSITIVE : 0),
                summary());
        // Without this flag the compiler strips such suffixes from its own names, and then finds no record.
        boolean suffixes =
                contents.has(Contents.UNIQUE_SUFFIXES) || names.stream().anyMatch(name -> name.contains(".__uniq."));
        add(
                BinaryForm.NAMES,
                (contents.hashedNames ? BinaryForm.MD5 | BinaryForm.FIXED_MD5 : 0)
                        | (suffixes ? BinaryForm.UNIQUE_SUFFIXES : 0),
                names());
        if (contents.has(Contents.SPLIT)) {
            addFunctions(0, function -> !function.inlined().isEmpty());
            addFunctions(BinaryForm.FLAT, function -> function.inlined().isEmpty());
        } else {
            addFunctions(0, function -> true);
        }
        ByteWriter symbols = new ByteWriter();
        contents.symbols().stream().sorted().forEach(symbols::terminated);
        add(BinaryForm.SYMBOLS, 0, symbols);
    }

    /** The offsets come first, so that a compiler can read just the functions of its unit. */
    private void addFunctions(long flags, Predicate<Node> belongs) throws IOException {
        List<Map.Entry<String, Node>> chosen = contents.hottestFirst();
        chosen.removeIf(function -> !belongs.test(function.getValue()));
        ByteWriter offsets = new ByteWriter().varint(chosen.size());
        ByteWriter functions = new ByteWriter();
        for (Map.Entry<String, Node> function : chosen) {
            writeName(function.getKey(), offsets).varint(functions.size());
            writeFunction(function, functions);
        }
        add(BinaryForm.OFFSETS, flags, offsets);
        add(BinaryForm.FUNCTIONS, flags, functions);
    }

    private void add(int kind, long flags, ByteWriter bytes) throws IOException {
        if (!contents.has(BinaryForm.compressed(kind)) || bytes.size() == 0) {
            sections.add(new Section(kind, flags, bytes));
            return;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream packing = new DeflaterOutputStream(packed)) {
            packing.write(bytes.toByteArray());
        }
        ByteWriter stored =
                new ByteWriter().varint(bytes.size()).varint(packed.size()).bytes(packed.toByteArray());
        sections.add(new Section(kind, flags | BinaryForm.COMPRESSED, stored));
    }

    private void writeSections(ByteWriter out) {
        long offset = out.fixed(Long.BYTES, sections.size()).size() + (long) TABLE_ROW * sections.size();
        for (Section section : sections) {
            out.fixed(Long.BYTES, section.kind, section.flags, offset, section.bytes.size());
            offset += section.bytes.size();
        }
        sections.forEach(section -> out.bytes(section.bytes));
    }

    /** The compiler takes its thresholds for hot and cold from here. */
    private ByteWriter summary() {
        Cutoffs lines = new Cutoffs();
        Cutoffs heads = new Cutoffs();
        for (Node function : contents.functions.values()) {
            heads.add(function.head);
            function.walk(node -> {
                if (node.place.isLine()) {
                    lines.add(node.count);
                }
            });
        }
        ByteWriter out = new ByteWriter()
                .varint(lines.total())
                .varint(lines.largest())
                .varint(heads.largest())
                .varint(lines.counts())
                .varint(heads.counts())
                .varint(Cutoffs.SIZE);
        for (long number : lines.rows()) {
            out.varint(number);
        }
        return out;
    }

    private ByteWriter names() {
        ByteWriter out = new ByteWriter().varint(names.size());
        for (String name : names) {
            if (contents.hashedNames) {
                out.fixed(Long.BYTES, HexFormat.fromHexDigitsToLong(name.substring(BinaryForm.HASHED.length())));
            } else {
                out.terminated(name);
            }
        }
        return out;
    }

    private void writeFunction(Map.Entry<String, Node> function, ByteWriter out) {
        writeBody(function.getKey(), function.getValue(), out.varint(function.getValue().head));
    }

    private void writeBody(String name, Node body, ByteWriter out) {
        List<Node> lines = body.lines();
        writeName(name, out).varint(body.count).varint(lines.size());
        for (Node line : lines) {
            List<Node> targets = line.targets();
            writeLocation(line, out).varint(line.count).varint(targets.size());
            targets.forEach(target -> writeName(target.place.callee(), out).varint(target.count));
        }
        List<Node> calls = body.inlined();
        out.varint(calls.size());
        calls.forEach(call -> writeBody(call.place.callee(), call, writeLocation(call, out)));
    }

    private ByteWriter writeName(String name, ByteWriter out) {
        return out.varint(indices.getOrDefault(name, 0));
    }

    private static ByteWriter writeLocation(Node node, ByteWriter out) {
        return out.varint(Integer.toUnsignedLong(node.place.line()))
                .varint(Integer.toUnsignedLong(node.place.discriminator()));
    }
}
