package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.internal.name.NameOutline;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Hashes instructions so that an edit elsewhere leaves the hash alone. Values' names, attributes and metadata are left
 * out, and constants go into a hash of their own.
 */
final class Fingerprint {
    /** The types, constants, flags and comparisons that are part of what an instruction does. */
    private static final Set<String> SIGNIFICANT = Set.of(("ptr float double null true false volatile atomic"
                    + " eq ne ugt uge ult ule sgt sge slt sle oeq ogt oge olt ole one une ord uno ueq")
            .split(" "));

    /** Attributes with arguments, which the optimiser derives from a function's callers and callees. */
    private static final Set<String> DERIVED =
            Set.of("dereferenceable", "dereferenceable_or_null", "range", "captures", "initializes", "nofpclass");

    private final Map<String, Integer> globals = new HashMap<>();

    static long mix(long hash, long value) {
        long mixed = (hash * 31 + value + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    /** Adds an instruction, whose operands start at a place in its line, to a block. */
    void add(IrBlock block, String opcode, String line, int operands) {
        // A call becomes an invoke when its function gains something to clean up.
        block.operations = mix(block.operations, (opcode.equals("invoke") ? "call" : opcode).hashCode());
        int at = operands;
        while (at < line.length() && line.charAt(at) != '!') {
            char c = line.charAt(at);
            if (c == '@') {
                block.operations = mix(
                        block.operations, globals.computeIfAbsent(Syntax.word(line, at + 1), Fingerprint::ofGlobal));
                at = Syntax.endOfWord(line, at + 1);
            } else if (c == '%' || c == '#') {
                at = Syntax.endOfWord(line, at + 1);
            } else if (Syntax.isInWord(c) || c == '"') {
                at = addWord(block, line, at);
            } else {
                at++;
            }
        }
    }

    private static int addWord(IrBlock block, String line, int start) {
        int end = Syntax.endOfWord(line, start);
        String word = line.substring(start, end);
        char first = word.charAt(0);
        if (Syntax.isDigit(first) || first == '-') {
            block.constants = mix(block.constants, word.hashCode());
        } else if (SIGNIFICANT.contains(word) || (first == 'i' && end - start > 1 && Syntax.isDigit(word.charAt(1)))) {
            block.operations = mix(block.operations, word.hashCode());
        } else if (word.equals("align")) {
            return Syntax.endOfWord(line, Math.min(line.length(), end + 1));
        } else if (line.startsWith("(", end) && DERIVED.contains(word)) {
            return Math.max(end, line.indexOf(')', end));
        }
        return end;
    }

    /** Strings, tables and other constants without a name in the source have a serial number or a hash for one. */
    private static int ofGlobal(String symbol) {
        if (symbol.isEmpty() || symbol.startsWith("alloc_") || Syntax.isDigit(symbol.charAt(0))) {
            return 0;
        }
        boolean madeUp = symbol.indexOf('.') >= 0 && !symbol.startsWith("_Z") && !symbol.startsWith("llvm.");
        return madeUp ? 0 : NameOutline.of(symbol).name().hashCode();
    }
}
