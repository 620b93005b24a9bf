package dev.pgo.interop.internal.ir;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.List;

/** A block while its function is read. Lines are the numbers of locations plus one, and 0 where there is none. */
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
    /** Whether it stands for the true side of a select. */
    boolean select;
    /** Not counting the counters and a closing jump. */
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
        return instructions == 0 && exit == Block.Exit.NEXT && !select;
    }
}
