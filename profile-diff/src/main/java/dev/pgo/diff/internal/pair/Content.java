package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.BlockKeys.mix;

import dev.pgo.diff.internal.align.BlockKeys;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import java.util.Arrays;

/** What a method does, apart from its name: hashes of the whole, and sorted features for measuring resemblance. */
final class Content {
    /** The hash of all operations, names and constants. */
    final long exact;

    /** A hash that survives the renaming of classes and fields. */
    final long outline;

    /** Features that name classes and fields, as fingerprints do. */
    final long[] strictFeatures;

    /** Features that survive the renaming of classes and fields. */
    final long[] outlineFeatures;

    /** The length of the code, roughly. */
    final long bytes;

    /** With code, the hash of the name in the source, which has a generic's type arguments. */
    final int label;

    Content(MethodShape record) {
        MethodShape shape = record.graph();
        label = record.code() == null ? 0 : shape.blocks().get(0).variables();
        BlockKeys keys = new BlockKeys(shape);
        int blocks = shape.blocks().size();
        long graph = 0;
        for (Edge edge : shape.edges()) {
            graph = mix(mix(graph, edge.from()), edge.to());
        }
        long[] strict = new long[2 * blocks + shape.calls().size()];
        outlineFeatures = new long[blocks + shape.calls().size()];
        int count = 0;
        long exactHash = mix(graph, shape.schema());
        long outlineHash = graph;
        long length = 0;
        for (int i = 0; i < blocks; i++) {
            Block block = shape.blocks().get(i);
            exactHash = mix(exactHash, keys.exact(i));
            outlineHash = mix(outlineHash, keys.outline(i));
            length += BlockKeys.length(block);
            outlineFeatures[i] = keys.outline(i);
            strict[count++] = keys.operations(i);
            if (block.constants() != 0) {
                strict[count++] = block.constants();
            }
        }
        for (int i = 0; i < shape.calls().size(); i++) {
            Call call = shape.calls().get(i);
            strict[count++] = mix(1, JvmName.unnumbered(call.target()).hashCode());
            outlineFeatures[blocks + i] = mix(2, BlockKeys.nameKey(call));
        }
        exact = exactHash;
        outline = outlineHash;
        bytes = length;
        strictFeatures = Arrays.copyOf(strict, count);
        Arrays.sort(strictFeatures);
        Arrays.sort(outlineFeatures);
    }

    /** Returns the share of their features that two methods have in common, from 0 to 1. */
    double similarity(Content other) {
        return Math.max(dice(strictFeatures, other.strictFeatures), dice(outlineFeatures, other.outlineFeatures));
    }

    private static double dice(long[] a, long[] b) {
        int shared = 0;
        for (int i = 0, j = 0; i < a.length && j < b.length; ) {
            int order = Long.compare(a[i], b[j]);
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return shared == 0 ? 0 : 2.0 * shared / (a.length + b.length);
    }
}
