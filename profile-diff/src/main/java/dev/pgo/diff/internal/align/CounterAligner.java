package dev.pgo.diff.internal.align;

import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.MethodShape;
import java.util.Collections;

/** Aligns two rows of counters, and their sites, by where they stand in their aligned flow graphs. */
final class CounterAligner {
    private CounterAligner() {}

    static void align(MethodShape a, Code ofA, MethodShape b, Code ofB, Aligner.Maps graphs, Aligner.Maps rows) {
        Groups<Probe> places = new Groups<>();
        for (int i = 0; i < ofA.counters().size(); i++) {
            Probe probe = ofA.counters().get(i);
            int partner = switch (probe.kind()) {
                case NOWHERE -> IndexMap.NONE;
                case ENTRY -> 0;
                case EDGE -> graphs.edges().inB(probe.index());
                default -> graphs.blocks().inB(probe.index());
            };
            places.addA(new Probe(probe.kind(), partner), i);
        }
        for (int j = 0; j < ofB.counters().size(); j++) {
            places.addB(ofB.counters().get(j), j);
        }
        places.linkInOrder(rows.blocks());
        for (int i = 0; i < a.sites().size(); i++) {
            int inGraph =
                    Collections.binarySearch(ofA.graph().sites(), a.sites().get(i));
            int partner = inGraph < 0 ? IndexMap.NONE : graphs.sites().inB(inGraph);
            int j = partner == IndexMap.NONE
                    ? -1
                    : Collections.binarySearch(b.sites(), ofB.graph().sites().get(partner));
            if (j >= 0) {
                rows.sites().link(i, j);
            }
        }
    }
}
