package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.bytes.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the body of one function into blocks, with the counters and sites that stand in them. */
final class FunctionReader {
    private static final String COUNTER = "llvm.instrprof.increment";
    private static final String SELECT_COUNTER = "llvm.instrprof.increment.step";
    private static final String SITE = "llvm.instrprof.value.profile";

    /** By LLVM's number for each. */
    private static final List<SiteKind> SITE_KINDS = List.of(SiteKind.CALL_TARGET, SiteKind.VALUE, SiteKind.RECEIVER);

    private static final Set<String> BEFORE_CALL = Set.of("tail", "musttail", "notail");

    /** How the lines start that go on with the instruction before them. */
    private static final Set<String> CONTINUATIONS = Set.of("to", "cleanup", "catch", "filter");

    private final IrLines lines;
    private final DebugInfo debug;
    private final Fingerprint fingerprint;
    private final List<IrBlock> blocks = new ArrayList<>();
    private IrBlock block = new IrBlock("");
    private String nameConstant = "";
    private long hash;
    private int counterCount;

    FunctionReader(IrLines lines, DebugInfo debug, Fingerprint fingerprint) {
        this.lines = lines;
        this.debug = debug;
        this.fingerprint = fingerprint;
    }

    /** Returns the constant that holds the record's name, or the empty string if the function has no counters. */
    String nameConstant() {
        return nameConstant;
    }

    long hash() {
        return hash;
    }

    int counterCount() {
        return counterCount;
    }

    List<IrBlock> blocks() {
        return blocks;
    }

    /** Reads from the line after {@code define} to the closing brace. */
    void read() throws IOException {
        for (String line = lines.next(); !line.equals("}"); line = lines.next()) {
            if (lines.peek() == null) {
                throw lines.cutShort();
            }
            if (line.startsWith(":", Syntax.endOfWord(line, 0))) {
                start(Syntax.word(line, 0));
            } else if (!line.startsWith(";") && !line.startsWith("#dbg_")) {
                if (blocks.isEmpty()) {
                    start("");
                }
                instruction(whole(line));
            }
        }
    }

    private void start(String label) {
        block = new IrBlock(label);
        blocks.add(block);
    }

    /** Joins the lines of a switch, an invoke or a landing pad. */
    private String whole(String first) throws IOException {
        if (!first.endsWith("[") && !goesOn()) {
            return first;
        }
        StringBuilder text = new StringBuilder(first);
        for (boolean inList = first.endsWith("["); inList || goesOn(); ) {
            String line = lines.next();
            inList &= !line.startsWith("]");
            text.append(' ').append(line);
        }
        return text.toString();
    }

    private boolean goesOn() throws IOException {
        String next = lines.peek();
        if (next == null || next.charAt(0) == '%') {
            return false;
        }
        int end = Syntax.endOfWord(next, 0);
        return !next.startsWith(":", end) && CONTINUATIONS.contains(next.substring(0, end));
    }

    private void instruction(String line) {
        int at = line.startsWith("%") ? Math.min(line.length(), Syntax.endOfWord(line, 1) + " = ".length()) : 0;
        String opcode = Syntax.word(line, at);
        at += opcode.length();
        opcode = BEFORE_CALL.contains(opcode) ? "call" : opcode;
        String callee = opcode.equals("call") || opcode.equals("invoke") ? callee(line) : "";
        int location = Syntax.numberAfter(line, ", !dbg !") + 1;
        debug.use(location - 1);
        if (callee.startsWith("llvm.instrprof.")) {
            instrumentation(callee, line, location);
            return;
        }
        if (callee.startsWith("llvm.dbg.") || opcode.equals("phi")) {
            return;
        }
        block.handler |= opcode.endsWith("pad") || opcode.equals("catchswitch");
        block.exit = exitOf(opcode, line);
        if (block.exit != Block.Exit.UNKNOWN) {
            addWays(line, opcode.equals("switch"));
        }
        if (opcode.equals("br") && block.exit == Block.Exit.NEXT) {
            block.locate(block.lastLine == 0 ? location : 0);
            return;
        }
        block.tests = opcode.equals("br");
        block.instructions++;
        // These come and go with the variables of other blocks.
        if (!opcode.equals("alloca") && !callee.startsWith("llvm.lifetime.")) {
            block.locate(location);
            fingerprint.add(block, opcode, line, at);
        }
        if (!callee.isEmpty() && !callee.startsWith("llvm.")) {
            block.calls.add(new Call(0, callee, location));
        }
    }

    /** Returns the function that a call names, or the empty string if it goes through a pointer. */
    private static String callee(String line) {
        for (int at = 1; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '@' || c == '%') {
                int end = Syntax.endOfWord(line, at + 1);
                if (line.startsWith("(", end)) {
                    return c == '@' ? Syntax.word(line, at + 1) : "";
                }
                at = end - 1;
            }
        }
        return "";
    }

    private static Block.Exit exitOf(String opcode, String line) {
        return switch (opcode) {
            case "br" -> line.startsWith("br label ") ? Block.Exit.NEXT : Block.Exit.BRANCH;
            case "invoke" -> Block.Exit.BRANCH;
            case "switch", "indirectbr", "callbr", "catchswitch" -> Block.Exit.SWITCH;
            case "ret" -> Block.Exit.RETURN;
            case "unreachable", "resume", "cleanupret", "catchret" -> Block.Exit.THROW;
            default -> Block.Exit.UNKNOWN;
        };
    }

    private void addWays(String line, boolean hasCases) {
        String mark = "label %";
        for (int at = line.indexOf(mark); at >= 0; at = line.indexOf(mark, at + 1)) {
            // A case reads "i32 7, label %next".
            int value = hasCases && !block.ways.isEmpty()
                    ? line.substring(line.lastIndexOf(' ', at - 2), at).hashCode()
                    : 0;
            block.ways.add(new IrBlock.Way(Syntax.word(line, at + mark.length()), value));
        }
    }

    /** The arguments are the name, the hash, and then the counters and the index, or the value, the kind and the index. */
    private void instrumentation(String callee, String line, int location) {
        if (!callee.startsWith(COUNTER) && !callee.equals(SITE)) {
            return;
        }
        int name = line.indexOf('@', line.indexOf('(')) + 1;
        String[] arguments = line.substring(Syntax.endOfWord(line, name)).split(",", -1);
        if (arguments.length < 4) {
            throw new IllegalArgumentException();
        }
        if (nameConstant.isEmpty() && !callee.equals(SITE)) {
            nameConstant = Syntax.word(line, name);
            hash = Long.parseLong(Syntax.wordAfter(arguments[1], "i64 "));
            counterCount = below(Limits.ITEMS + 1, arguments[2]);
        }
        if (callee.equals(SITE)) {
            int last = line.lastIndexOf("i32 ");
            SiteKind kind = SITE_KINDS.get(below(
                    SITE_KINDS.size(), line.substring(Math.max(0, line.lastIndexOf("i32 ", last - 1)))));
            int key = below(Limits.ITEMS, line.substring(Math.max(0, last)));
            block.sites.add(new Site(kind, key, block.instructions, 0, location, "", false, false));
        } else if (callee.equals(SELECT_COUNTER)) {
            blocks.addAll(
                    block.splitAtSelect(below(counterCount, arguments[3]), location, "\0select " + blocks.size()));
            block = blocks.get(blocks.size() - 1);
        } else {
            block.counters.add(below(counterCount, arguments[3]));
        }
    }

    private static int below(int bound, String argument) {
        int value = Integer.parseInt(Syntax.wordAfter(argument, "i32 "));
        if (value < 0 || value >= bound) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
