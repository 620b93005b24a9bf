package dev.pgo.diff.internal.align;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.NameOutline;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Aligns the edges, calls and sites of two methods whose blocks are aligned. */
final class PartAligner {
    private static final Set<SiteKind> WITHOUT_CALL = Set.of(SiteKind.CALL_TARGET, SiteKind.VALUE);

    private final Flow a;
    private final Flow b;
    private final Aligner.Maps maps;

    /** What two calls must share to be the same one. Each level sees what the levels before it left over. */
    private enum CallKey {
        TARGET_IN_BLOCK,
        TARGET,
        NAME_IN_BLOCK,
        NAME,
        DESCRIPTOR_IN_BLOCK
    }

    PartAligner(Flow a, Flow b, Aligner.Maps maps) {
        this.a = a;
        this.b = b;
        this.maps = maps;
    }

    void run() {
        for (int i = 0; i < a.size(); i++) {
            int j = maps.blocks().inB(i);
            if (j != NONE && a.block(i).exit() == b.block(j).exit()) {
                alignEdges(i, j);
            }
        }
        for (CallKey level : CallKey.values()) {
            alignCalls(level);
        }
        alignSites();
    }

    private void alignEdges(int i, int j) {
        int[] ofA = a.successors(i);
        int[] ofB = b.successors(j);
        boolean byTarget = false;
        for (int x = 0; x < ofA.length; x++) {
            int y = Arrays.binarySearch(ofB, maps.blocks().inB(ofA[x]));
            if (y >= 0) {
                byTarget |= maps.edges().link(a.firstEdge(i) + x, b.firstEdge(j) + y);
            }
        }
        boolean sameCode = a.keys.operations(i) == b.keys.operations(j);
        boolean isSwitch = a.block(i).exit() == Block.Exit.SWITCH;
        if (ofA.length != ofB.length || (isSwitch && a.keys.exact(i) != b.keys.exact(j))) {
            return;
        }
        // An edge into new code is still the same way out, if the block's other edges or its code say which way.
        for (int x = 0; x < ofA.length && (byTarget || sameCode || ofA.length == 1); x++) {
            for (int y = isSwitch ? x : 0; y < (isSwitch ? x + 1 : Math.min(2, ofB.length)); y++) {
                if (byTarget || a.isJump(i, ofA[x]) == b.isJump(j, ofB[y])) {
                    maps.edges().link(a.firstEdge(i) + x, b.firstEdge(j) + y);
                }
            }
        }
    }

    private void alignCalls(CallKey level) {
        Groups<String> groups = new Groups<>();
        for (int i = 0; i < a.shape.calls().size(); i++) {
            if (maps.calls().inB(i) == NONE) {
                int block = maps.blocks().inB(a.shape.calls().get(i).block());
                groups.addA(key(level, a.shape.calls().get(i).target(), block), i);
            }
        }
        for (int j = 0; j < b.shape.calls().size(); j++) {
            if (maps.calls().inA(j) == NONE) {
                int block = b.shape.calls().get(j).block();
                groups.addB(key(level, b.shape.calls().get(j).target(), block), j);
            }
        }
        groups.linkInOrder(maps.calls());
    }

    private static String key(CallKey level, String target, int blockInB) {
        return switch (level) {
            case TARGET_IN_BLOCK -> blockInB + " " + JvmName.unnumbered(target);
            case TARGET -> JvmName.unnumbered(target);
            case NAME_IN_BLOCK -> blockInB + " " + NameOutline.of(target).name();
            case NAME ->
                NameOutline.of(target).name()
                        + JvmName.unnumbered(JvmName.assume(target).descriptor());
            case DESCRIPTOR_IN_BLOCK -> blockInB + " " + JvmName.assume(target).erasedDescriptor();
        };
    }

    /** A site at a call goes with its call. Others go by their order within aligned blocks. */
    private void alignSites() {
        Groups<String> groups = new Groups<>();
        List<Site> ofA = a.shape.sites();
        List<Site> ofB = b.shape.sites();
        for (int i = 0; i < ofA.size(); i++) {
            Site site = ofA.get(i);
            if (isAtCall(a, site)) {
                int call = maps.calls().inB(site.key());
                if (call != NONE && mayShareReceivers(site.key(), call)) {
                    groups.addA(site.kind() + " call " + call, i);
                }
            } else if (site.block() >= 0) {
                groups.addA(site.kind() + " block " + maps.blocks().inB(site.block()), i);
            }
        }
        for (int j = 0; j < ofB.size(); j++) {
            Site site = ofB.get(j);
            if (isAtCall(b, site)) {
                groups.addB(site.kind() + " call " + site.key(), j);
            } else if (site.block() >= 0) {
                groups.addB(site.kind() + " block " + site.block(), j);
            }
        }
        groups.linkInOrder(maps.sites());
        alignSitesOfEditedBlocks();
    }

    /** Sites that have no call to go by keep their order, if as many of a kind are left over on both sides. */
    private void alignSitesOfEditedBlocks() {
        Groups<SiteKind> groups = new Groups<>();
        for (int i = 0; i < a.shape.sites().size(); i++) {
            SiteKind kind = a.shape.sites().get(i).kind();
            if (maps.sites().inB(i) == NONE && WITHOUT_CALL.contains(kind)) {
                groups.addA(kind, i);
            }
        }
        for (int j = 0; j < b.shape.sites().size(); j++) {
            if (maps.sites().inA(j) == NONE) {
                groups.addB(b.shape.sites().get(j).kind(), j);
            }
        }
        groups.linkInOrder(maps.sites());
    }

    private static boolean isAtCall(Flow flow, Site site) {
        return site.kind() != SiteKind.ALLOCATION
                && !site.target().isEmpty()
                && site.key() >= 0
                && site.key() < flow.shape.calls().size();
    }

    private boolean mayShareReceivers(int callA, int callB) {
        return a.callKey(callA) == b.callKey(callB)
                || JvmName.assume(a.shape.calls().get(callA).target())
                        .owner()
                        .equals(JvmName.assume(b.shape.calls().get(callB).target())
                                .owner());
    }
}
