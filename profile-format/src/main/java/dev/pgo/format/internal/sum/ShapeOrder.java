package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.Comparator;
import java.util.List;

/** Total orders over shapes, by which a merge breaks ties the same way whichever input comes first. */
final class ShapeOrder {
    /** Orders sites of one kind and key. */
    static final Comparator<Site> SITE = Comparator.comparingInt(Site::offset)
            .thenComparingInt(Site::block)
            .thenComparingInt(Site::line)
            .thenComparing(Site::target)
            .thenComparing(Site::interfaceCall)
            .thenComparing(Site::sampled);

    private static final Comparator<Block> BLOCK = Comparator.comparingInt(Block::offset)
            .thenComparingInt(Block::lastOffset)
            .thenComparingInt(Block::line)
            .thenComparingInt(Block::lastLine)
            .thenComparing(Block::exit)
            .thenComparing(Block::handler)
            .thenComparingInt(Block::fingerprint)
            .thenComparingInt(Block::constants)
            .thenComparingInt(Block::instructions)
            .thenComparingInt(Block::variables);

    /** Orders shapes of one layout by all else but their sites. One that knows its size comes last. */
    static final Comparator<MethodShape> DETAIL = Comparator.comparing((MethodShape shape) -> shape.size() > 0)
            .thenComparing(MethodShape::source)
            .thenComparing(MethodShape::blocks, inTurn(BLOCK))
            .thenComparing(
                    MethodShape::calls,
                    inTurn(Comparator.comparingInt(Call::block).thenComparing(Call::target)))
            .thenComparingInt(MethodShape::size);

    /** Orders shapes of one name and schema. Those that are equal in it can be added count by count. */
    static final Comparator<MethodShape> LAYOUT = Comparator.comparingInt(MethodShape::counterCount)
            .thenComparing(MethodShape::hasEntries)
            .thenComparing(MethodShape::blocksCounted)
            .thenComparingInt(shape -> shape.blocks().size())
            .thenComparing(MethodShape::edges, inTurn(Edge::compareTo));

    private ShapeOrder() {}

    private static <T> Comparator<List<T>> inTurn(Comparator<T> element) {
        return (a, b) -> {
            int order = Integer.compare(a.size(), b.size());
            for (int i = 0; order == 0 && i < a.size(); i++) {
                order = a.get(i).equals(b.get(i)) ? 0 : element.compare(a.get(i), b.get(i));
            }
            return order;
        };
    }
}
