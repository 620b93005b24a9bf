package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads the dump of one unit: its names, its functions and then the metadata that gives those their lines. */
final class ModuleReader {
    private static final String BANNER = "*** IR Dump ";
    // Flags in the version of the raw profile.
    private static final long IR_LEVEL = 1L << 56;
    private static final long CONTEXT_SENSITIVE = 1L << 57;

    /** A function whose lines are still the numbers of locations plus one, and whose callees are still symbols. */
    private record Pending(Code code, int debugId) {}

    private final IrLines lines;
    private final DebugInfo debug = new DebugInfo();
    private final Fingerprint fingerprint = new Fingerprint();
    // The names that records have, by the constant that holds each and by the function's symbol.
    private final Map<String, String> byConstant = new HashMap<>();
    private final Map<String, String> bySymbol = new HashMap<>();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long flags;
    private boolean isModule;

    ModuleReader(IrLines lines) {
        this.lines = lines;
    }

    /** Reads up to the next unit's dump, and hands over each counted function with its source file. */
    void read(BiConsumer<MethodShape, DebugInfo.File> found) throws IOException {
        try {
            readAll();
            for (Pending function = pending.poll(); function != null; function = pending.poll()) {
                DebugInfo.File file = debug.fileOf(function.debugId);
                found.accept(resolve(function, file).toShape(), file);
            }
        } catch (IllegalArgumentException e) {
            throw lines.fault("this is not IR as LLVM prints it");
        }
    }

    private void readAll() throws IOException {
        String first = lines.next();
        if (isBanner(first) && !first.contains(BANNER + "Before InstrProfiling")) {
            throw lines.fault("this is the dump of another pass, not the one before instrprof");
        }
        take(first);
        for (String line = lines.peek(); line != null && !isBanner(line); line = lines.peek()) {
            take(lines.next());
        }
        if (!isModule) {
            throw lines.fault("this is not the IR of a whole unit");
        }
        if (debug.isEmpty() || !debug.isWhole()) {
            throw lines.cutShort();
        }
    }

    private static boolean isBanner(String line) {
        return line.startsWith(BANNER, line.startsWith("; ") ? 2 : 0);
    }

    private void take(String line) throws IOException {
        // LLVM writes over an earlier dump without shortening the file, so what follows the metadata is not read.
        if (debug.add(line) || !debug.isEmpty()) {
            return;
        }
        if (line.startsWith("define ")) {
            readFunction(line);
        } else if (line.startsWith("source_filename")) {
            isModule = true;
        } else if (line.startsWith("@")) {
            readGlobal(Syntax.word(line, 1), line);
        }
    }

    private void readGlobal(String name, String line) {
        if (name.startsWith("__profn_")) {
            byConstant.put(name, Syntax.wordAfter(line, "x i8] c"));
        } else if (name.equals("__llvm_profile_raw_version")) {
            flags = Long.parseLong(Syntax.wordAfter(line, " i64 "));
        } else if (name.startsWith("__profc_")) {
            throw lines.fault("this IR is from after the instrprof pass, which has removed what tells the counters");
        }
    }

    private void readFunction(String head) throws IOException {
        int debugId = Syntax.numberAfter(head, " !dbg !");
        debug.useAsFunction(debugId);
        FunctionReader function = new FunctionReader(lines, debug, fingerprint);
        function.read();
        if (function.nameConstant().isEmpty()) {
            return;
        }
        String symbol = byConstant.get(function.nameConstant());
        if (symbol == null) {
            throw lines.fault("a counter's function has no name in this dump");
        }
        String name = ContextSensitive.name(symbol, function.hash(), (flags & CONTEXT_SENSITIVE) != 0);
        bySymbol.put(Syntax.wordAfter(head, " @"), name);
        pending.add(new Pending(new GraphBuilder(function, (flags & IR_LEVEL) != 0).build(name), debugId));
    }

    private Code resolve(Pending function, DebugInfo.File file) {
        MethodShape graph = function.code.graph();
        List<Block> blocks = new ArrayList<>();
        for (Block block : graph.blocks()) {
            int first = debug.lineIn(file, block.line() - 1);
            int last = debug.lineIn(file, block.lastLine() - 1);
            // Instances of a generic can have equal code, and the name in the source has their type arguments.
            int variables = blocks.isEmpty() ? debug.nameOf(function.debugId).hashCode() | 1 : block.variables();
            blocks.add(new Block(
                    block.offset(),
                    block.lastOffset(),
                    first == 0 ? last : first,
                    last == 0 ? first : last,
                    block.exit(),
                    block.handler(),
                    block.fingerprint(),
                    block.constants(),
                    block.instructions(),
                    variables,
                    null));
        }
        List<Call> calls = new ArrayList<>();
        for (Call call : graph.calls()) {
            String target = bySymbol.computeIfAbsent(call.target(), symbol -> symbol);
            calls.add(new Call(call.block(), target, debug.lineIn(file, call.line() - 1)));
        }
        List<Site> sites = new ArrayList<>();
        for (Site site : graph.sites()) {
            sites.add(site.placed(site.offset(), site.block(), debug.lineIn(file, site.line() - 1)));
        }
        return new Code(
                new MethodShape(
                        graph.name(), graph.schema(), file.name(), true, true, blocks, graph.edges(), calls, sites),
                function.code.counters(),
                List.of());
    }
}
