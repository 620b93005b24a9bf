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
    public final @Nullable WatchedInstruction[] receivers;

    public final @Nullable WatchedInstruction[] memory;

    /**
     * By instruction, for a call that is charged for the JDK's work: the counter of its position, which those of the
     * charges follow. Otherwise 0.
     */
    public final int[] charges;

    /** In the order of the shape's sites. */
    public final List<WatchedInstruction> watches = new ArrayList<>();

    public int receiverSites;
    public int objectSites;
    public int nativeSites;

    /** The first counter that the sites leave free. */
    int nextCounter;

    boolean hasCharges;

    private final FlowGraph graph;
    private final ShapeBuilder builder;
    private final List<Site> sites = new ArrayList<>();

    SitePlan(FlowGraph graph, CountingScope scope, int firstCounter) {
        this.nextCounter = firstCounter;
        this.graph = graph;
        builder = new ShapeBuilder(graph);
        Instruction[] instructions = graph.code.instructions;
        receivers = new WatchedInstruction[instructions.length];
        memory = new WatchedInstruction[instructions.length];
        charges = new int[instructions.length];
        int call = 0;
        for (Instruction instruction : instructions) {
            if (instruction.isCall()) {
                if (WatchKind.hasReceivers(instruction, graph.code.owner)) {
                    receivers[instruction.index] =
                            addCall(SiteKind.RECEIVER, WatchKind.RECEIVER, instruction, call, receiverSites++);
                    nextCounter += PgoReceivers.RANKS - 1;
                }
                if (scope.measuresJdk() && WatchKind.mayReachJdk(instruction, graph.code.owner, scope)) {
                    charges[instruction.index] = nextCounter;
                    hasCharges = true;
                    nextCounter += 1 + scope.meters();
                }
                call++;
            }
        }
        if (scope.measuresMemory()) {
            addHeapSites();
            addJdkSites(SiteKind.ALLOCATION, WatchKind.JDK_ALLOCATION, JDK_KEYS);
            addNativeSites();
        }
        if (scope.measuresJdk()) {
            addJdkSites(SiteKind.WORK, WatchKind.JDK_WORK, 0);
        }
        shape = builder.build(sites);
    }

    private void addHeapSites() {
        int key = 0;
        for (Instruction instruction : graph.code.instructions) {
            WatchKind watched = WatchKind.ofMemory(instruction);
            if (watched != null && watched.isHeap()) {
                int levels = watched == WatchKind.NESTED_ARRAY ? instruction.operand : 1;
                int slot = watched == WatchKind.OBJECT ? objectSites++ : 0;
                WatchedInstruction watch = new WatchedInstruction(
                        watched, sites.size(), slot, nextCounter, instruction.allocatedType(), levels);
                nextCounter += watched == WatchKind.NESTED_ARRAY ? 2 * levels : watched == WatchKind.ARRAY ? 1 : 0;
                memory[instruction.index] = add(SiteKind.ALLOCATION, key++, instruction, "", watch);
            }
        }
    }

    private void addJdkSites(SiteKind kind, WatchKind watched, int firstKey) {
        int call = 0;
        for (Instruction instruction : graph.code.instructions) {
            if (charges[instruction.index] != 0) {
                WatchedInstruction watch =
                        new WatchedInstruction(watched, sites.size(), 0, charges[instruction.index] + 1, "", 0);
                add(kind, firstKey + call, instruction, builder.callTarget(call), watch);
            }
            call += instruction.isCall() ? 1 : 0;
        }
    }

    private void addNativeSites() {
        int call = 0;
        for (Instruction instruction : graph.code.instructions) {
            if (instruction.isCall()) {
                WatchKind watched = WatchKind.ofMemory(instruction);
                if (watched == WatchKind.UNSAFE_FREE) {
                    memory[instruction.index] = new WatchedInstruction(watched, -1, 0, 0, "", 0);
                } else if (watched != null) {
                    memory[instruction.index] = addCall(SiteKind.NATIVE, watched, instruction, call, nativeSites++);
                }
                call++;
            }
        }
    }

    private WatchedInstruction addCall(SiteKind kind, WatchKind watched, Instruction instruction, int call, int slot) {
        return add(
                kind,
                call,
                instruction,
                builder.callTarget(call),
                new WatchedInstruction(watched, sites.size(), slot, nextCounter, "", 0));
    }

    private WatchedInstruction add(SiteKind kind, int key, Instruction at, String target, WatchedInstruction watch) {
        boolean viaInterface = at.opcode == Opcodes.INVOKEINTERFACE;
        sites.add(new Site(kind, key, at.offset, graph.blockOf[at.index], at.line, target, viaInterface, false));
        watches.add(watch);
        return watch;
    }
}
