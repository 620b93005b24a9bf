package dev.pgo.diff.internal.align;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.Collections;
import java.util.List;

/** Aligns shapes of which only offsets are known. */
final class OffsetAligner {
    private final MethodShape a;
    private final MethodShape b;
    private final Aligner.Maps maps;
    // A's offsets up to headEnd are B's too. From tailStart on, B's are larger by shift. Between them lies the edit.
    private long headEnd = Long.MAX_VALUE;
    private long tailStart = Long.MAX_VALUE;
    private long shift;

    OffsetAligner(MethodShape a, MethodShape b, Aligner.Maps maps) {
        this.a = a;
        this.b = b;
        this.maps = maps;
    }

    void run() {
        // GraalVM, which alone has entries but no block counts, lists only the branches that ran. Its schemas differ
        // between runs of the same code, and equal offsets are the same place.
        if (!a.hasEntries() || a.blocksCounted()) {
            findEdit(a.blocks(), b.blocks());
        }
        Groups<Long> blocks = new Groups<>();
        for (int i = 0; i < a.blocks().size(); i++) {
            blocks.addA(inB(a.blocks().get(i).offset()), i);
        }
        for (int j = 0; j < b.blocks().size(); j++) {
            blocks.addB((long) b.blocks().get(j).offset(), j);
        }
        blocks.linkInOrder(maps.blocks());
        alignEdges();
        alignSites();
    }

    /** Finds the common head, and the common tail whose blocks are as long on one side as on the other. */
    private void findEdit(List<Block> ofA, List<Block> ofB) {
        int shorter = Math.min(ofA.size(), ofB.size());
        int head = 0;
        while (head < shorter && ofA.get(head).offset() == ofB.get(head).offset()) {
            head++;
        }
        if (head == ofA.size() && head == ofB.size()) {
            return;
        }
        headEnd = head == 0 ? Long.MIN_VALUE : ofA.get(head - 1).offset();
        int tail = 0;
        while (head + tail < shorter && shiftAt(ofA, ofB, tail) == shiftAt(ofA, ofB, 0)) {
            tail++;
        }
        // Any two last blocks agree on a shift; it takes a second pair to confirm it.
        if (tail >= 2) {
            shift = shiftAt(ofA, ofB, 0);
            tailStart = ofA.get(ofA.size() - tail).offset();
        }
    }

    private static long shiftAt(List<Block> ofA, List<Block> ofB, int fromEnd) {
        return (long) ofB.get(ofB.size() - 1 - fromEnd).offset()
                - ofA.get(ofA.size() - 1 - fromEnd).offset();
    }

    private long inB(int offset) {
        // A negative offset is no place in the code, and marks a site of the whole method.
        return offset < 0 || offset <= headEnd ? offset : offset >= tailStart ? offset + shift : Long.MIN_VALUE;
    }

    private void alignEdges() {
        for (int i = 0; i < a.edges().size(); i++) {
            int from = maps.blocks().inB(a.edges().get(i).from());
            int to = maps.blocks().inB(a.edges().get(i).to());
            int j = from == NONE || to == NONE ? NONE : Collections.binarySearch(b.edges(), new Edge(from, to));
            if (j >= 0) {
                maps.edges().link(i, j);
            }
        }
    }

    private void alignSites() {
        Groups<String> sites = new Groups<>();
        for (int i = 0; i < a.sites().size(); i++) {
            Site site = a.sites().get(i);
            sites.addA(site.kind() + " " + inB(site.offset()), i);
        }
        for (int j = 0; j < b.sites().size(); j++) {
            Site site = b.sites().get(j);
            sites.addB(site.kind() + " " + site.offset(), j);
        }
        sites.linkInOrder(maps.sites());
    }
}
