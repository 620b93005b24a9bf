package dev.pgo.interop.internal.llvm;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.interop.internal.format.Dropped;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Writes a {@code .profdata}, as {@link IndexedFile} reads it. Equal profiles give equal bytes. */
final class IndexedWriter {
    private final ByteWriter out = new ByteWriter();
    private final List<Function> functions;
    private final long flags;
    private final int version;

    // An item is all records of one name. Item i has the functions from starts[i] to starts[i + 1].
    private final int[] starts;
    private final long[] keys;
    private int items;

    private IndexedWriter(List<Function> functions, long flags, int version) {
        this.functions = functions;
        this.flags = flags;
        this.version = version;
        starts = new int[functions.size() + 1];
        keys = new long[functions.size()];
    }

    /** Writes the profile, and returns what it dropped. */
    static List<String> write(Profile profile, OutputStream stream) throws IOException {
        Dropped dropped = Dropped.withHeader(profile);
        List<Function> functions = Functions.of(profile, dropped);
        long flags = Dialect.flags(profile.header().dialect());
        int version = IndexedVersion.of(profile.header().facts(), flags, functions);
        functions.replaceAll(function -> function.within(version, dropped));
        List<byte[]> ids = new ArrayList<>();
        for (String id : profile.header().facts().table(Extras.BINARY_IDS).keySet()) {
            if (version >= IndexedFile.BINARY_IDS && Functions.isHex(id)) {
                ids.add(HexFormat.of().parseHex(id));
            }
        }
        new IndexedWriter(functions, flags, version).write(ids, stream);
        return dropped.phrases();
    }

    private void write(List<byte[]> ids, OutputStream stream) throws IOException {
        int summaries = IndexedFile.summaries(version, flags);
        if ((flags & Dialect.CONTEXT_SENSITIVE) != 0) {
            functions.sort((a, b) -> a.symbol().compareTo(b.symbol()));
        }
        CompletableFuture<long[]> plainSummary = CompletableFuture.supplyAsync(() -> summary(false));
        long at = 8L * IndexedFile.headerFields(version) + (long) summaries * Summary.BYTES + findItems();
        long[] offsets = new long[Integer.highestOneBit(Math.max(1, items + items / 3)) << 1];
        int mask = offsets.length - 1;
        long[] order = new long[items];
        for (int i = 0; i < items; i++) {
            order[i] = (keys[i] & mask) << 32 | i;
        }
        Arrays.sort(order);
        for (int from = 0; from < items; from = endOfBucket(order, from)) {
            at += 2;
        }
        long tableAt = padded(at);
        long idsAt = tableAt + 16 + 8L * offsets.length;
        long idBytes = 0;
        for (byte[] id : ids) {
            idBytes += 8 + padded(id.length);
        }

        long[] header = {IndexedFile.MAGIC, flags | version, 0, 0, tableAt, 0, idsAt, 0, idsAt + 8 + idBytes};
        out.fixed(8, Arrays.copyOf(header, IndexedFile.headerFields(version)));
        for (int i = 0; i < summaries; i++) {
            out.fixed(8, i == 0 ? plainSummary.join() : summary(true));
        }
        for (int from = 0, to; from < items; from = to) {
            to = endOfBucket(order, from);
            offsets[(int) (order[from] >>> 32)] = out.position();
            out.fixed(2, to - from);
            for (int i = from; i < to; i++) {
                writeItem((int) order[i]);
            }
            out.drainTo(stream);
        }
        out.align(8);
        out.fixed(8, offsets.length, items);
        out.fixed(8, offsets);
        if (version >= IndexedFile.BINARY_IDS) {
            out.fixed(8, idBytes);
            for (byte[] id : ids) {
                out.fixed(8, id.length).bytes(id).align(8);
            }
        }
        if (version >= IndexedFile.VTABLES) {
            byte[] names = vtableNames();
            out.fixed(8, names.length).bytes(names).align(8);
        }
        out.drainTo(stream);
    }

    /** Groups the functions by name, and returns the size of all items. */
    private long findItems() {
        Symbols symbols = new Symbols();
        long size = 0;
        for (int i = 0; i < functions.size(); i++) {
            String symbol = functions.get(i).symbol();
            if (i == 0 || !symbol.equals(functions.get(i - 1).symbol())) {
                byte[] name = symbol.getBytes(StandardCharsets.UTF_8);
                keys[items] = symbols.key(name, 0, name.length);
                starts[items++] = i;
                size += 24 + name.length;
            }
            size += size(functions.get(i));
        }
        starts[items] = functions.size();
        return size;
    }

    private static int endOfBucket(long[] order, int from) {
        int to = from + 1;
        while (to < order.length && order[to] >>> 32 == order[from] >>> 32) {
            to++;
        }
        return to;
    }

    /** LLVM sorts records by the bit in their hash, also in front-end profiles, where it is set by chance. */
    private long[] summary(boolean contextSensitive) {
        Summary summary = new Summary();
        for (Function function : functions) {
            if (ContextSensitive.hasBit(function.hash()) == contextSensitive) {
                summary.add(function);
            }
        }
        return summary.words();
    }

    private void writeItem(int item) {
        byte[] name = functions.get(starts[item]).symbol().getBytes(StandardCharsets.UTF_8);
        long size = 0;
        for (int i = starts[item]; i < starts[item + 1]; i++) {
            size += size(functions.get(i));
        }
        out.fixed(8, keys[item], name.length, size);
        out.bytes(name);
        for (int i = starts[item]; i < starts[item + 1]; i++) {
            writeRecord(functions.get(i));
        }
    }

    private void writeRecord(Function function) {
        out.fixed(8, function.hash(), function.size());
        for (int i = 0, size = function.size(); i < size; i++) {
            out.fixed(8, function.counter(i));
        }
        if (version >= IndexedFile.BITMAPS) {
            out.fixed(8, function.bitmap().length);
            for (byte bits : function.bitmap()) {
                out.fixed(8, bits & 0xff);
            }
        }
        out.fixed(8, valueSize(function) | (long) function.kinds() << 32);
        for (int kind = 0; kind < function.sites().size(); kind++) {
            List<List<Function.Value>> sites = function.sites().get(kind);
            if (!sites.isEmpty()) {
                out.fixed(8, kind | (long) sites.size() << 32);
                for (List<Function.Value> site : sites) {
                    out.fixed(1, site.size());
                }
                out.zeros(-sites.size() & 7);
                for (List<Function.Value> site : sites) {
                    for (Function.Value value : site) {
                        out.fixed(8, value.key(), value.count());
                    }
                }
            }
        }
    }

    private long size(Function function) {
        long bitmap = version >= IndexedFile.BITMAPS ? 1 + function.bitmap().length : 0;
        return 8 * (2 + function.size() + bitmap) + valueSize(function);
    }

    private static long valueSize(Function function) {
        long size = 8;
        for (int kind = 0; kind < function.sites().size(); kind++) {
            List<List<Function.Value>> sites = function.sites().get(kind);
            size += sites.isEmpty() ? 0 : 8 + padded(sites.size());
            for (List<Function.Value> site : sites) {
                size += 16L * site.size();
            }
        }
        return size;
    }

    private byte[] vtableNames() {
        Set<String> names = new TreeSet<>();
        for (Function function : functions) {
            if (function.hasVtables()) {
                for (List<Function.Value> site : function.sites().get(ValueData.VTABLES)) {
                    for (Function.Value value : site) {
                        if (value.key() != 0 && !Symbols.isUnnamed(value.name())) {
                            names.add(value.name());
                        }
                    }
                }
            }
        }
        return NameList.encode(names);
    }

    private static long padded(long size) {
        return (size + 7) & -8;
    }
}
