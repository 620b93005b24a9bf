package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * How a JDK method adds up its instructions with little code. It adds them to the thread's meter only before a return, a
 * throw or a jump backwards. Along a single path their number is a constant. Where paths of different lengths meet, the
 * difference goes into a local variable, the <em>tally</em>, and the meter later gets the constant plus the tally.
 */
public final class WorkPlan implements Opcodes {
    private static final int UNKNOWN = -1;

    /** By instruction: what the code above must add to the tally as it falls into it. */
    public final int[] onArrival;

    /** By instruction: the constant for the meter if it {@link #reports}, and otherwise for the tally, just before it. */
    public final int[] before;

    /** By instruction: whether the meter is brought up to date just before it. */
    public final boolean[] reports;

    /** Whether the method needs a tally. */
    public boolean hasTally;

    public WorkPlan(MethodCode code) {
        int length = code.instructions.length;
        onArrival = new int[length];
        before = new int[length];
        reports = new boolean[length];
        int[] constant = fixedConstants(code);
        int open = 0;
        for (Instruction instruction : code.instructions) {
            int i = instruction.index;
            if (constant[i] == UNKNOWN) {
                constant[i] = open == UNKNOWN ? 0 : open;
            } else if (open != UNKNOWN && open != constant[i]) {
                onArrival[i] = open - constant[i];
                hasTally = true;
            }
            open = constant[i] + 1;
            if (instruction.endsBlock()) {
                int left = leave(code, instruction, constant, open);
                before[i] = open - left;
                hasTally |= before[i] != 0 && !reports[i];
                open = instruction.fallsThrough() ? left : UNKNOWN;
            } else if (endsConcatenation(instruction)) {
                reports[i] = true;
                before[i] = open;
                open = 0;
            }
        }
    }

    /** The JIT replaces a builder's calls with uncounted code of its own, unless a probe stands between them. */
    private static boolean endsConcatenation(Instruction call) {
        return call.opcode == INVOKEVIRTUAL
                && call.name.equals("toString")
                && (call.owner.equals("java/lang/StringBuilder") || call.owner.equals("java/lang/StringBuffer"));
    }

    /** Returns the constant that is still to be counted after a block's last instruction, whichever way it goes. */
    private int leave(MethodCode code, Instruction last, int[] constant, int open) {
        int left = last.targets.length == 0 ? 0 : open;
        reports[last.index] = last.targets.length == 0;
        for (Label label : last.targets) {
            int target = code.indexOf(label);
            if (constant[target] == UNKNOWN) {
                constant[target] = open;
            }
            left = constant[target];
            reports[last.index] |= target <= last.index;
        }
        return left;
    }

    /** The targets of a switch must all agree, and a handler can be entered from anywhere. */
    private static int[] fixedConstants(MethodCode code) {
        int[] constant = new int[code.instructions.length];
        Arrays.fill(constant, UNKNOWN);
        for (Instruction instruction : code.instructions) {
            for (int i = 0; instruction.targets.length > 1 && i < instruction.targets.length; i++) {
                constant[code.indexOf(instruction.targets[i])] = 0;
            }
        }
        for (int i = 0; i < code.tryCatches.size(); i++) {
            constant[code.indexOf(code.tryCatches.get(i).handler())] = 0;
        }
        return constant;
    }
}
