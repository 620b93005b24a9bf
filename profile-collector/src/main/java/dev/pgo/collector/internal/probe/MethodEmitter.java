package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.plan.ConstructorFlow.State;
import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.plan.WatchedInstruction;
import dev.pgo.collector.internal.runtime.PgoSlot;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Writes a method's code with its probes. One place in the original can become three, in this order: the bound of a try
 * range, before any probe; the target of jumps, after the pads; and the original label, which lines, variables and
 * uninitialised objects refer to, right at the instruction.
 */
final class MethodEmitter implements Opcodes {
    private final ProbePlan plan;
    private final FlowGraph graph;
    private final MethodCode code;
    private final MethodIds ids;
    private final ProbeContext context;
    private final int[] phases;
    private final MethodVisitor out;
    private final Assembler assembler;
    private final FrameWriter frames;
    private final EdgeProbes pads;
    private final CatchAll catchAll;
    private final SiteProbes sites;
    private final MeterProbes meter;
    private final @Nullable Label[] rangeBounds;
    private int position;

    MethodEmitter(ProbePlan plan, MethodIds ids, ProbeContext context, MethodVisitor out) {
        this.plan = plan;
        this.graph = plan.graph;
        this.code = graph.code;
        this.ids = ids;
        this.context = context;
        this.phases = context.phasesStartedBy(plan.sites.shape.name());
        this.out = out;
        assembler = new Assembler(code, out);
        if (plan.counterCount > PgoSlot.ENTRIES + 1) {
            assembler.addLocal("[J");
        }
        if (plan.hasPositions) {
            assembler.addLocal(INTEGER);
        }
        meter = new MeterProbes(assembler, plan.meters, context.measuresMemory());
        frames = new FrameWriter(code, assembler);
        pads = new EdgeProbes(plan, assembler, frames, meter);
        catchAll = new CatchAll(assembler, meter);
        sites = new SiteProbes(assembler, ids, context, code.owner.version);
        rangeBounds = new Label[code.instructions.length + 1];
        for (int i = 0; i < code.tryCatches.size(); i++) {
            rangeBounds[code.indexOf(code.tryCatches.get(i).start())] = new Label();
            rangeBounds[code.indexOf(code.tryCatches.get(i).end())] = new Label();
        }
    }

    /** Writes everything, and returns the size of the code. */
    int emit() {
        entry();
        for (int block = 0; block < graph.blockCount; block++) {
            block(block);
        }
        mark(rangeBounds[code.instructions.length]);
        mark(code.endLabel);
        // The pads' guards are in the exception table by now, and the first match wins.
        for (MethodCode.TryCatch range : code.tryCatches) {
            out.visitTryCatchBlock(
                    rangeBounds[code.indexOf(range.start())],
                    rangeBounds[code.indexOf(range.end())],
                    pads.handler(range.handler()),
                    range.type());
        }
        catchAll.finish(frames);
        Label end = new Label();
        out.visitLabel(end);
        assembler.finish(code);
        return end.getOffset();
    }

    /** Writes {@code counters = enter(id)}. */
    private void entry() {
        for (int phase : phases) {
            assembler.push(phase);
            assembler.call(Assembler.COUNTERS, "phase", "(I)V");
        }
        assembler.push(ids.method());
        assembler.call(Assembler.COUNTERS, context.measuresTests() ? "enterForTest" : "enter", "(I)[J");
        if (!assembler.added.isEmpty()) {
            out.visitVarInsn(ASTORE, assembler.countersLocal);
        } else {
            out.visitInsn(POP);
        }
        if (plan.hasPositions) {
            position = firstPosition();
            assembler.setPosition(position);
        }
        meter.read();
    }

    /** The position needs some value from the start, and the first real one saves a store. */
    private int firstPosition() {
        int i = 0;
        while (plan.position[i] == 0) {
            i++;
        }
        return plan.position[i];
    }

    private void block(int block) {
        int first = graph.firstInstruction[block];
        mark(rangeBounds[first]);
        catchAll.closeUnless(plan.constructor.at(first));
        pads.enter(block);
        if (block > 0 || graph.inDegree[0] > 0 || graph.isHandler[0]) {
            position = 0;
        }
        instruction(block, code.instructions[first]);
        for (int i = first + 1; i < graph.firstInstruction[block + 1]; i++) {
            mark(rangeBounds[i]);
            instruction(block, code.instructions[i]);
        }
    }

    private void instruction(int block, Instruction instruction) {
        int index = instruction.index;
        if (plan.hasPositions) {
            trackExceptions(index);
        }
        WatchedInstruction receiver = plan.sites.receivers[index];
        WatchedInstruction memory = plan.sites.memory[index];
        if (receiver != null) {
            sites.beforeCall(instruction, receiver, memory);
        }
        if (memory != null) {
            sites.before(memory);
        }
        Label[] targets = instruction.targets;
        if (targets.length > 0) {
            pads.beforeJump(block);
            targets = new Label[targets.length];
            for (int i = 0; i < targets.length; i++) {
                targets[i] = pads.jumpTarget(block, instruction.targets[i]);
            }
        }
        if (plan.sites.charges[index] != 0) {
            meter.call(instruction, instruction.label);
            if (context.isFramework(instruction.owner)) {
                meter.setBack();
            } else {
                meter.charge(plan.sites.charges[index]);
            }
        } else {
            mark(instruction.label);
            instruction.writeTo(out, targets);
        }
        if (memory != null) {
            sites.after(instruction, memory);
        }
        assembler.count(plan.passCounter[index]);
    }

    private void trackExceptions(int index) {
        if (plan.position[index] != 0 && plan.position[index] != position) {
            position = plan.position[index];
            assembler.setPosition(position);
        }
        State state = plan.constructor.at(index);
        if (plan.needsCatchAll[index]) {
            catchAll.open(state);
        } else if (state == State.INITIALISING || plan.canThrow(index)) {
            catchAll.close();
        }
    }

    private void mark(@Nullable Label label) {
        if (label != null) {
            out.visitLabel(label);
        }
    }
}
