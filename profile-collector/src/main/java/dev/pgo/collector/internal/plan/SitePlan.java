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
    /** The keys of the JDK's allocations are those of their calls, past any that a method's own could have. */
    private static final int JDK_KEYS = 1 << 16;

    public final MethodShape shape;

    /** By instruction. A call of an arena has both a receiver site and a native one. */
    public final @Nullable Watch[] receivers;

    public final @Nullable Watch[] memory;

    /**
     * By instruction, for a call that is charged for the JDK's work: the counter of its position, which those of the
     * charges follow. Otherwise 0.
     */
    public final int[] charges;

    /** In the order of the shape's sites. */
    public final List<Watch> watches = new ArrayList<>();

    public int receiverSites;
    public int objectSites;
    public int nativeSites;

    /** The first counter that the sites leave free. */
    int nextCounter;

    boolean hasCharges;

    private final FlowGraph graph;
    private final ShapeBuilder builder;
    private final List<Site> sites = new ArrayList<>();

    SitePlan(FlowGraph graph, Scope scope, int firstCounter) {
        this.nextCounter = firstCounter;
        this.graph = graph;
        builder = new ShapeBuilder(graph);
        Instruction[] instructions = graph.code.instructions;
        receivers = new Watch[instructions.length];
        memory = new Watch[instructions.length];
        charges = new int[instructions.length];
        int call = 0;
        for (Instruction instruction : instructions) {
            if (instruction.isCall()) {
                if (Probe.hasReceivers(instruction, graph.code.owner)) {
                    receivers[instruction.index] =
                            addCall(SiteKind.RECEIVER, Probe.RECEIVER, instruction, call, receiverSites++);
                    nextCounter += PgoReceivers.RANKS - 1;
                }
                if (scope.measuresJdk() && Probe.mayReachJdk(instruction, graph.code.owner, scope)) {
                    charges[instruction.index] = nextCounter;
                    hasCharges = true;
                    nextCounter += 1 + scope.meters();
                }
                call++;
            }
        }
        if (scope.measuresMemory()) {
            addHeapSites();
            addJdkSites(SiteKind.ALLOCATION, Probe.JDK_ALLOCATION, JDK_KEYS);
            addNativeSites();
        }
        if (scope.measuresJdk()) {
            addJdkSites(SiteKind.WORK, Probe.JDK_WORK, 0);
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
                Watch watch = new Watch(probe, sites.size(), slot, nextCounter, instruction.allocatedType(), levels);
                nextCounter += probe == Probe.NESTED_ARRAY ? 2 * levels : probe == Probe.ARRAY ? 1 : 0;
                memory[instruction.index] = add(SiteKind.ALLOCATION, key++, instruction, "", watch);
            }
        }
    }

    private void addJdkSites(SiteKind kind, Probe probe, int firstKey) {
        int call = 0;
        for (Instruction instruction : graph.code.instructions) {
            if (charges[instruction.index] != 0) {
                Watch watch = new Watch(probe, sites.size(), 0, charges[instruction.index] + 1, "", 0);
                add(kind, firstKey + call, instruction, builder.callTarget(call), watch);
            }
            call += instruction.isCall() ? 1 : 0;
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
}
