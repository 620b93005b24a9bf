package dev.pgo.interop.internal.gcc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The functions of one object file, as a {@code .gcno} file lays them out. */
record Gcno(Version version, List<Function> functions) {
    static final int ENTRY = 0;
    static final int EXIT = 1;

    private static final int BLOCKS = 0x01410000;
    private static final int ARCS = 0x01430000;
    private static final int LINES = 0x01450000;
    private static final int ON_TREE = 1;
    private static final int FAKE = 2;

    /**
     * An arc of a flow graph.
     *
     * @param counted whether it has a counter. Those that do are in the order of the counters
     * @param fake whether it stands for a call that may not return, or for a jump that cannot be counted
     */
    record Arc(int from, int to, boolean counted, boolean fake) {}

    /**
     * One function.
     *
     * @param blocks how many it has, {@link #ENTRY} and {@link #EXIT} included
     * @param lines each block's lines in {@code source}, in the order of its statements
     */
    record Function(
            int ident,
            int lineChecksum,
            int graphChecksum,
            String symbol,
            String source,
            int blocks,
            List<Arc> arcs,
            Map<Integer, List<Integer>> lines) {}

    static Gcno read(GcovFile file) {
        ByteReader in = file.in();
        // The compiler's working folder, and a flag for gcov.
        string(in, file.version());
        in.i32();
        List<Function> functions = new ArrayList<>();
        while (in.hasMore()) {
            int tag = in.i32();
            ByteReader body = file.body(in.u32());
            if (tag == GcovFile.FUNCTION) {
                functions.add(function(body, file));
            } else if (functions.isEmpty()) {
                throw in.fault("a record comes before the first function");
            } else if (tag == ARCS) {
                addArcs(body, functions.get(functions.size() - 1));
            } else if (tag == LINES) {
                addLines(body, functions.get(functions.size() - 1), file.version());
            }
        }
        return new Gcno(file.version(), functions);
    }

    /** Reads a function's own record, and that of its blocks, which follows it. */
    private static Function function(ByteReader body, GcovFile file) {
        int ident = body.i32();
        int lineChecksum = body.i32();
        int graphChecksum = body.i32();
        String symbol = string(body, file.version());
        String source = string(body.skip(Integer.BYTES), file.version());
        ByteReader in = file.in();
        long blocks = in.i32() == BLOCKS ? file.body(in.u32()).u32() : 0;
        // Each block but the exit has a record of its arcs, of 12 bytes or more.
        if (blocks <= EXIT + 1 || blocks > Limits.ITEMS || 12 * (blocks - 1) > in.remaining()) {
            throw in.fault("the file is cut short or damaged: a function lacks its blocks");
        }
        // GCC puts a star before a name that an asm label gave.
        String name = symbol.startsWith("*") ? symbol.substring(1) : symbol;
        if (name.isEmpty() || name.contains(";")) {
            throw body.fault("a function's name is no symbol");
        }
        return new Function(
                ident, lineChecksum, graphChecksum, name, source, (int) blocks, new ArrayList<>(), new HashMap<>());
    }

    private static void addArcs(ByteReader body, Function function) {
        int from = block(body, function);
        while (body.hasMore()) {
            int to = block(body, function);
            int flags = body.i32();
            if (from == EXIT || to == ENTRY || (from == ENTRY && to == EXIT)) {
                throw body.fault("an arc does not belong to a flow graph");
            }
            function.arcs.add(new Arc(from, to, (flags & ON_TREE) == 0, (flags & FAKE) != 0));
        }
    }

    /** A zero is followed by the file of the next lines. Code that was inlined from another file gives none. */
    private static void addLines(ByteReader body, Function function, Version version) {
        List<Integer> lines = function.lines.computeIfAbsent(block(body, function), block -> new ArrayList<>());
        boolean ownFile = true;
        while (body.hasMore()) {
            int line = body.i32();
            if (line == 0) {
                ownFile = string(body, version).equals(function.source);
            } else if (ownFile && line > 0) {
                lines.add(line);
            }
        }
    }

    private static int block(ByteReader body, Function function) {
        long block = body.u32();
        if (block >= function.blocks) {
            throw body.fault("block " + block + " is not among the function's " + function.blocks);
        }
        return (int) block;
    }

    private static String string(ByteReader in, Version version) {
        ByteReader padded = in.take("a name", in.u32() * version.lengthUnit());
        return padded.hasMore() ? padded.terminated(Limits.TEXT_LENGTH) : "";
    }
}
