package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block while its function is read. Lines are the numbers of locations plus one, and 0 where there is none. The labels
 * of blocks that we add start with a NUL, as none of LLVM's does.
 */
final class IrBlock {
    /**
     * A way out.
     *
     * @param value a hash of a switch's case, and otherwise 0
     */
    record Way(String label, int value) {}

    final String label;
    final List<Way> ways = new ArrayList<>(2);
    final List<Integer> counters = new ArrayList<>(1);
    final List<Call> calls = new ArrayList<>(0);
    /** Their offsets count from the block's start. */
    final List<Site> sites = new ArrayList<>(0);

    Block.Exit exit = Block.Exit.UNKNOWN;
    boolean handler;
    /** Whether it ends in a conditional jump. */
    boolean tests;
    /** If it stands for the true side of a select, the piece before it. */
    @Nullable
    IrBlock head;
    /** If its block of the IR goes on after a select, the next piece. */
    @Nullable
    IrBlock rest;
    /** Whether it was cut from a block at a select. */
    boolean isPiece;
    /** Not counting phis, counters and a closing jump. */
    int instructions;

    long operations;
    long constants;
    int line;
    int lastLine;

    IrBlock(String label) {
        this.label = label;
    }

    void locate(int location) {
        line = line == 0 ? location : line;
        lastLine = location == 0 ? lastLine : location;
    }

    /** Returns whether it does nothing but count and jump. */
    boolean onlyJumps() {
        return instructions == 0 && exit == Block.Exit.NEXT && ways.size() == 1 && !isPiece;
    }

    /** Takes in the piece after it, once the select between them is gone. */
    void absorb(IrBlock piece) {
        piece.sites.forEach(site -> sites.add(site.placed(instructions + site.offset(), 0, site.line())));
        instructions += piece.instructions;
        operations = Fingerprint.mix(operations, piece.operations);
        constants += piece.constants;
        calls.addAll(piece.calls);
        counters.addAll(piece.counters);
        exit = piece.exit;
        ways.clear();
        ways.addAll(piece.ways);
        locate(piece.lastLine);
    }

    /** Returns the last piece of its block of the IR. */
    IrBlock end() {
        IrBlock end = this;
        while (end.rest != null) {
            end = end.rest;
        }
        return end;
    }

    /**
     * Draws a select as a branch around an empty block, so that its odds are aligned and carried like any others. Returns
     * that block, and the piece after it, which takes over this one's ways out.
     */
    List<IrBlock> splitAtSelect(int counter, int location, String newLabel) {
        IrBlock taken = new IrBlock(newLabel + " taken");
        IrBlock after = new IrBlock(newLabel);
        after.exit = exit;
        after.ways.addAll(ways);
        after.locate(location);
        after.locate(exit == Block.Exit.UNKNOWN ? 0 : lastLine);
        taken.exit = Block.Exit.NEXT;
        taken.ways.add(new Way(after.label, 0));
        taken.counters.add(counter);
        taken.locate(location);
        taken.isPiece = true;
        after.isPiece = true;
        taken.head = this;
        taken.rest = after;
        exit = Block.Exit.BRANCH;
        ways.clear();
        ways.addAll(List.of(new Way(taken.label, 0), new Way(after.label, 0)));
        locate(location);
        rest = after;
        return List.of(taken, after);
    }
}
