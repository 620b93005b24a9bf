package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.runtime.PgoSlot;
import org.objectweb.asm.Opcodes;

/**
 * The counters of one method. They follow that of its entries, and 0 means "no counter".
 *
 * <p>Counted are the edges off the {@link SpanningTree}, the entries of handlers, and the exceptions that would
 * otherwise falsify a derived count. For those, the method keeps in a local the counter of its current <em>position</em>,
 * a stretch of one block between two sites, and every handler adds one to that counter.
 */
public final class ProbePlan implements Opcodes {
    public final FlowGraph graph;
    public final SitePlan sites;
    public final ConstructorFlow constructor;

    /** By edge. */
    public final int[] edgeCounter;

    /** By block: how often an exception entered it. */
    public final int[] handlerCounter;

    /** By block: how often a subroutine returned to it. */
    public final int[] returnCounter;

    /** By instruction: the position that must be current when it runs. */
    public final int[] position;

    /** By instruction: whether an exception that leaves the method from there must be counted. */
    public final boolean[] needsCatchAll;

    /** By instruction: how often it returned, for calls that no handler can cover or that never come back. */
    public final int[] passCounter;

    /** Whether the method keeps its position. */
    public boolean hasPositions;

    public int counterCount;

    /** How many counters follow that of each position, for what its call is charged; 0 if no call is. */
    public final int meters;

    private final MethodCode code;
    private final int[] treeEdge;
    private final boolean thisIsFixed;
    private final CountSolver.Steps steps = new CountSolver.Steps();

    public ProbePlan(MethodCode code, CountingScope scope) {
        this.code = code;
        graph = new FlowGraph(code);
        constructor = new ConstructorFlow(graph);
        treeEdge = SpanningTree.of(graph);
        thisIsFixed = isThisFixed();
        // The hottest counters come first, to share a cache line.
        counterCount = PgoSlot.ENTRIES + 1;
        edgeCounter = new int[graph.edgeCount()];
        for (int edge = 0; edge < edgeCounter.length; edge++) {
            edgeCounter[edge] = treeEdge[graph.edgeSource[edge]] == edge ? 0 : counterCount++;
        }
        sites = new SitePlan(graph, scope, counterCount);
        counterCount = sites.nextCounter;
        meters = sites.hasCharges ? scope.meters() : 0;
        position = new int[code.instructions.length];
        needsCatchAll = new boolean[position.length];
        passCounter = new int[position.length];
        handlerCounter = new int[graph.blockCount];
        returnCounter = new int[graph.blockCount];
        for (int block = 0; block < graph.blockCount; block++) {
            handlerCounter[block] = graph.isHandler[block] ? counterCount++ : 0;
            returnCounter[block] = graph.isReturnPoint(block) ? counterCount++ : 0;
            planExceptions(block);
        }
        if (hasPositions && !code.tryCatches.isEmpty()) {
            giveOthersAPosition();
        }
    }

    /** Returns what must be kept to read the counters later. */
    public CountSolver solver() {
        return new CountSolver(sites.shape, edgeCounter, handlerCounter, returnCounter, steps.toArray());
    }

    /** Walks a block backwards, so that it knows at each instruction whether a later count is derived. */
    private void planExceptions(int block) {
        // Whether main returned or threw decides the exit status, so its last blocks count their exceptions too.
        boolean matters = treeEdge[block] != SpanningTree.NONE || code.name.equals("main");
        int current = 0;
        for (int i = graph.firstInstruction[block + 1] - 1; i >= graph.firstInstruction[block]; i--) {
            WatchedInstruction allocation = sites.memory[i];
            if (allocation != null && (allocation.kind() == WatchKind.OBJECT || allocation.kind() == WatchKind.ARRAY)) {
                steps.site(block, allocation.site());
                matters = true;
                current = 0;
            }
            // An exception must find the call that it is charged to.
            if (sites.charges[i] != 0) {
                matters = true;
                current = 0;
            }
            if (matters && canThrow(i)) {
                if (constructor.at(i) == ConstructorFlow.State.INITIALISING || neverReturns(code.instructions[i])) {
                    passCounter[i] = counterCount++;
                    steps.pass(block, passCounter[i]);
                    matters = false;
                } else {
                    if (current == 0) {
                        current = sites.charges[i] != 0 ? sites.charges[i] : newPosition();
                        steps.loss(block, current);
                    }
                    position[i] = current;
                    needsCatchAll[i] = true;
                    hasPositions = true;
                }
            }
            WatchedInstruction receiver = sites.receivers[i];
            if (receiver != null) {
                steps.site(block, receiver.site());
                matters = true;
                current = 0;
            }
        }
    }

    private int newPosition() {
        counterCount += 1 + meters;
        return counterCount - 1 - meters;
    }

    /** A handler always counts the current position, so instructions that do not matter share one that nobody reads. */
    private void giveOthersAPosition() {
        int[] opened = new int[position.length + 1];
        for (MethodCode.TryCatch range : code.tryCatches) {
            opened[code.indexOf(range.start())]++;
            opened[code.indexOf(range.end())]--;
        }
        int unread = newPosition();
        int open = 0;
        for (int i = 0; i < position.length; i++) {
            open += opened[i];
            if (open > 0 && position[i] == 0 && canThrow(i)) {
                position[i] = unread;
            }
        }
    }

    /** Returns whether an instruction can raise an exception here, which is rarer than in general. */
    public boolean canThrow(int index) {
        Instruction instruction = code.instructions[index];
        if (!instruction.canThrow()) {
            return false;
        }
        if (instruction.opcode == GETFIELD) {
            return !(isThis(index - 1, index) && code.owner.declaresField(instruction));
        }
        if (instruction.opcode == PUTFIELD) {
            return !(isThis(index - 2, index) && isPush(index - 1) && code.owner.declaresField(instruction));
        }
        return !(instruction.opcode == INVOKESPECIAL
                && instruction.owner.equals("java/lang/Object")
                && instruction.name.equals("<init>"));
    }

    private boolean isThis(int load, int use) {
        return thisIsFixed
                && load >= graph.firstInstruction[graph.blockOf[use]]
                && code.instructions[load].opcode == ALOAD
                && code.instructions[load].operand == 0;
    }

    private boolean isPush(int index) {
        int opcode = code.instructions[index].opcode;
        return opcode >= ACONST_NULL && opcode <= ALOAD;
    }

    private boolean isThisFixed() {
        for (Instruction instruction : code.instructions) {
            if (instruction.opcode == ASTORE && instruction.operand == 0) {
                return false;
            }
        }
        return (code.access & ACC_STATIC) == 0;
    }

    private static boolean neverReturns(Instruction call) {
        return (call.name.equals("exit") || call.name.equals("halt"))
                && (call.owner.equals("java/lang/System") || call.owner.equals("java/lang/Runtime"));
    }
}
