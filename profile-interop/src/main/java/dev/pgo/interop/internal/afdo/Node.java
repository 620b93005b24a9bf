package dev.pgo.interop.internal.afdo;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One node of the tree that every form stores for a function. The function and each inlined call hold lines and further
 * inlined calls, and a line holds its call targets.
 *
 * <p>In the model, a line is a block with its count, and its targets are a site. A function or an inlined call is a
 * block without a count, whose total is a {@link SiteKind#BODY} site. A histogram has no zeros, so a target without
 * samples is a block too.
 */
final class Node {
    final Place place;

    /** The samples of a line or a target, or the total of a function or an inlined call. */
    long count;

    /** The samples at a function's entry. */
    long head;

    private @Nullable Map<Place, Node> children;

    Node(Place place) {
        this.place = place;
    }

    /** Adds samples to a line, or with a callee to an inlined call, and returns its node. */
    Node add(int line, int discriminator, String callee, long samples) {
        Node child = child(place.at(line, discriminator, callee));
        child.count = Unsigned.add(child.count, samples);
        return child;
    }

    void addTarget(String callee, long samples) {
        add(0, 0, callee, samples);
    }

    List<Node> lines() {
        return children().stream().filter(child -> child.place.isLine()).toList();
    }

    List<Node> inlined() {
        return children().stream().filter(child -> !child.place.isLine()).toList();
    }

    /** Returns a line's targets, the most called first. */
    List<Node> targets() {
        return children().stream()
                .sorted(Comparator.comparing((Node target) -> target.count, (a, b) -> Long.compareUnsigned(b, a)))
                .toList();
    }

    /** Visits this node and all below it, in the order of their places. */
    void walk(Consumer<Node> visitor) {
        visitor.accept(this);
        children().forEach(child -> child.walk(visitor));
    }

    /** Returns the tree of a function's record. */
    static Node of(Counts counts) {
        MethodShape shape = counts.shape();
        Node[] nodes = new Node[shape.blocks().size()];
        Node[] open = new Node[Place.MAX_DEPTH + 1];
        for (int i = 0; i < nodes.length; i++) {
            Place place = Places.of(shape, i);
            nodes[i] = i == 0 ? new Node(place) : open[place.depth() - 1].child(place);
            nodes[i].count = counts.block(i);
            open[place.depth()] = nodes[i];
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Node node = nodes[shape.sites().get(i).block()];
            if (node.place.isLine()) {
                counts.site(i).values().forEach(target -> node.addTarget(target.name(), target.count()));
            } else {
                node.count = counts.site(i).total();
            }
        }
        nodes[0].head = counts.entries();
        return nodes[0];
    }

    /** Returns the record of a function's tree. */
    Counts toCounts(String name) {
        List<Node> blocks = new ArrayList<>();
        walk(node -> {
            if (!node.place.within().isLine() || node.count == 0) {
                blocks.add(node);
            }
        });
        long[] values = new long[1 + blocks.size()];
        values[0] = head;
        Map<Site, Histogram> sites = new TreeMap<>();
        for (int i = 0; i < blocks.size(); i++) {
            Node node = blocks.get(i);
            values[1 + i] = node.place.isLine() ? node.count : 0;
            Histogram seen = node.histogram();
            if (!seen.isEmpty()) {
                sites.put(Places.site(node.place.isLine() ? SiteKind.CALL_TARGET : SiteKind.BODY, i), seen);
            }
        }
        List<Place> places = blocks.stream().map(node -> node.place).toList();
        return Counts.of(Places.shape(name, places, List.copyOf(sites.keySet())), values, List.copyOf(sites.values()));
    }

    private Histogram histogram() {
        if (place.depth() == 0) {
            return new Histogram(List.of(), count);
        }
        Collection<Node> bars = place.isLine() ? children() : List.of(this);
        return new Histogram(
                bars.stream()
                        .map(bar -> new Histogram.Value(bar.place.callee(), bar.count))
                        .toList(),
                0);
    }

    private Node child(Place childPlace) {
        if (children == null) {
            children = new TreeMap<>();
        }
        return children.computeIfAbsent(childPlace, Node::new);
    }

    private Collection<Node> children() {
        return children == null ? List.of() : children.values();
    }
}
