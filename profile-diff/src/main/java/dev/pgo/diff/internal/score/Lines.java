package dev.pgo.diff.internal.score;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Unsigned;
import java.util.List;

/** Finds the source line where a matched method's behaviour changed. */
final class Lines {
    private Lines() {}

    /**
     * Returns B's line of the branch whose new odds move the most counts or, if no odds changed, of the block whose
     * part of the method changed most; 0 if unknown.
     */
    static int ofLargestShift(Counts a, Counts b) {
        int line = b.shape().line() == 0 ? 0 : ofBranch(a, b);
        return line != 0 || !b.shape().blocksCounted() ? line : ofBlock(a, b);
    }

    private static int ofBranch(Counts a, Counts b) {
        List<Edge> edges = b.shape().edges();
        double totalA = a.total();
        double totalB = b.total();
        double largest = 0;
        int line = 0;
        for (int first = 0, end = 0; first < edges.size(); first = end) {
            double leftA = 0;
            double leftB = 0;
            for (;
                    end < edges.size()
                            && edges.get(end).from() == edges.get(first).from();
                    end++) {
                leftA += Unsigned.toDouble(a.edge(end));
                leftB += Unsigned.toDouble(b.edge(end));
            }
            double shift = 0;
            for (int i = first; i < end && leftA > 0 && leftB > 0; i++) {
                shift += Math.abs(Unsigned.toDouble(a.edge(i)) / leftA - Unsigned.toDouble(b.edge(i)) / leftB);
            }
            double moved = shift * (leftA / totalA + leftB / totalB);
            if (moved > largest) {
                largest = moved;
                line = b.shape().blocks().get(edges.get(first).from()).lastLine();
            }
        }
        return line;
    }

    private static int ofBlock(Counts a, Counts b) {
        List<Block> blocks = b.shape().blocks();
        double totalA = a.total();
        double totalB = b.total();
        double largest = 0;
        int line = 0;
        for (int i = 0; i < blocks.size(); i++) {
            double gap = Math.abs(Unsigned.toDouble(a.block(i)) / totalA - Unsigned.toDouble(b.block(i)) / totalB);
            if (gap > largest) {
                largest = gap;
                line = blocks.get(i).line();
            }
        }
        return line;
    }
}
