package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.ShapeBuilder;
import dev.pgo.collector.internal.runtime.PgoReceivers;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method's sites: the shape that lists them, and what is watched at each instruction. */
public final class SitePlan {
    /** The element types of {@code newarray}, by its operand. */
    private static final String PRIMITIVES = "    ZCFDBSIJ";

    public final MethodShape shape;

    /** By instruction. A call of an arena has both a receiver site and a native one. */
    public final @Nullable Watch[] receivers;

    public final @Nullable Watch[] memory;

    /** In the order of the shape's sites. */
    public final List<Watch> watches = new ArrayList<>();

    public int receiverSites;
    public int objectSites;
    public int nativeSites;

    /** The first counter that the sites leave free. */
    int nextCounter;

    private final FlowGraph graph;
    private final ShapeBuilder builder;
    private final List<Site> sites = new ArrayList<>();

    SitePlan(FlowGraph graph, boolean measuresMemory, int firstCounter) {
        this.nextCounter = firstCounter;
        this.graph = graph;
        builder = new ShapeBuilder(graph);
        Instruction[] instructions = graph.code.instructions;
        receivers = new Watch[instructions.length];
        memory = new Watch[instructions.length];
        int call = 0;
        for (Instruction instruction : instructions) {
            if (instruction.isCall()) {
                if (Probe.hasReceivers(instruction, graph.code.owner)) {
                    receivers[instruction.index] =
                            addCall(SiteKind.RECEIVER, Probe.RECEIVER, instruction, call, receiverSites++);
                    nextCounter += PgoReceivers.RANKS - 1;
                }
                call++;
            }
        }
        if (measuresMemory) {
            addHeapSites();
            addNativeSites();
        }
        shape = builder.build(sites);
    }

    private void addHeapSites() {
        int key = 0;
        for (Instruction instruction : graph.code.instructions) {
            Probe probe = Probe.ofMemory(instruction);
            if (probe != null && probe.isHeap()) {
                int levels = probe == Probe.NESTED_ARRAY ? instruction.operand : 1;
                int slot = probe == Probe.OBJECT ? objectSites++ : 0;
                Watch watch = new Watch(probe, sites.size(), slot, nextCounter, allocatedType(instruction), levels);
                nextCounter += probe == Probe.NESTED_ARRAY ? 2 * levels : probe == Probe.ARRAY ? 1 : 0;
                memory[instruction.index] = add(SiteKind.ALLOCATION, key++, instruction, "", watch);
            }
        }
    }

    private void addNativeSites() {
        int call = 0;
        for (Instruction instruction : graph.code.instructions) {
            if (instruction.isCall()) {
                Probe probe = Probe.ofMemory(instruction);
                if (probe == Probe.UNSAFE_FREE) {
                    memory[instruction.index] = new Watch(probe, -1, 0, 0, "", 0);
                } else if (probe != null) {
                    memory[instruction.index] = addCall(SiteKind.NATIVE, probe, instruction, call, nativeSites++);
                }
                call++;
            }
        }
    }

    private Watch addCall(SiteKind kind, Probe probe, Instruction instruction, int call, int slot) {
        return add(
                kind,
                call,
                instruction,
                builder.callTarget(call),
                new Watch(probe, sites.size(), slot, nextCounter, "", 0));
    }

    private Watch add(SiteKind kind, int key, Instruction at, String target, Watch watch) {
        boolean viaInterface = at.opcode == Opcodes.INVOKEINTERFACE;
        sites.add(new Site(kind, key, at.offset, graph.blockOf[at.index], at.line, target, viaInterface, false));
        watches.add(watch);
        return watch;
    }

    private static String allocatedType(Instruction instruction) {
        if (instruction.opcode == Opcodes.NEWARRAY) {
            return "[" + PRIMITIVES.charAt(instruction.operand);
        }
        String named = instruction.owner.startsWith("[") ? instruction.owner : "L" + instruction.owner + ";";
        return instruction.opcode == Opcodes.ANEWARRAY ? "[" + named : named;
    }
}
