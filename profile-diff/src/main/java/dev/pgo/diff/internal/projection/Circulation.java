package dev.pgo.diff.internal.projection;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Finds the whole numbers on the arcs of a network that conserve flow at each node and lie nearest to given targets, in
 * weighted absolute difference. That is a minimum-cost flow. Each arc starts at its target, and each node's surplus then
 * takes the cheapest way to a node that lacks some. After a local edit those ways are short.
 */
final class Circulation {
    /** What it costs to take an arc's last count. Zero would tell the compiler that code which ran is dead. */
    private static final long LAST_COUNT = 1_000_000;

    /** An arc whose cost grows by {@code weight} for each count between its flow and its target. */
    static final class Arc {
        private final Node from;
        private final Node to;
        private final long target;
        private final long weight;
        private final boolean staysAboveZero;
        private long flow;

        private Arc(Node from, Node to, long target, long weight, boolean staysAboveZero) {
            this.from = from;
            this.to = to;
            this.target = target;
            this.weight = weight;
            this.staysAboveZero = staysAboveZero && target > 0;
            flow = target;
        }

        long flow() {
            return flow;
        }

        /** Returns the cost of one count more, or one less. */
        private long cost(boolean more) {
            long lower = more ? flow : flow - 1;
            long slope = lower >= target ? weight : lower == 0 && staysAboveZero ? -LAST_COUNT : -weight;
            return more ? slope : -slope;
        }

        /** Returns for how many counts that cost holds. */
        private long room(boolean more) {
            if (more) {
                return flow >= target ? Long.MAX_VALUE : flow == 0 ? 1 : target - flow;
            }
            return flow > target ? flow - target : flow > 1 ? flow - 1 : flow;
        }
    }

    private static final class Node {
        final List<Arc> arcs = new ArrayList<>(3);
        long surplus;
        // Added to the costs so that none is negative, as Dijkstra's search needs.
        long potential;
        // These three are of the latest search that reached it.
        long search;
        long distance;
        Arc cameBy;

        @SuppressWarnings("NullAway.Init") // A search sets it before it is read.
        Node() {}
    }

    private record Reached(long distance, long order, Node node) implements Comparable<Reached> {
        @Override
        public int compareTo(Reached other) {
            return distance != other.distance
                    ? Long.compare(distance, other.distance)
                    : Long.compare(order, other.order);
        }
    }

    private final Node[] nodes;
    private long searches;

    Circulation(int size) {
        nodes = new Node[size];
        for (int i = 0; i < size; i++) {
            nodes[i] = new Node();
        }
    }

    /** Adds an arc between two different nodes. The targets of all arcs must add up to less than 2<sup>63</sup>. */
    Arc add(int from, int to, long target, long weight, boolean staysAboveZero) {
        Arc arc = new Arc(nodes[from], nodes[to], target, weight, staysAboveZero);
        arc.from.arcs.add(arc);
        arc.to.arcs.add(arc);
        arc.from.surplus -= target;
        arc.to.surplus += target;
        return arc;
    }

    void solve() {
        for (Node node : nodes) {
            while (node.surplus > 0) {
                send(node, nearestLack(node));
            }
        }
    }

    /** There always is one, since the surplus can go back the way that it came. */
    private Node nearestLack(Node start) {
        PriorityQueue<Reached> open = new PriorityQueue<>();
        List<Node> closed = new ArrayList<>();
        long order = 0;
        start.search = ++searches;
        start.distance = 0;
        Node node = start;
        while (node.surplus >= 0) {
            closed.add(node);
            for (Arc arc : node.arcs) {
                boolean more = arc.from.equals(node);
                Node next = more ? arc.to : arc.from;
                long distance = node.distance + arc.cost(more) + node.potential - next.potential;
                if (arc.room(more) > 0 && (next.search != searches || distance < next.distance)) {
                    next.search = searches;
                    next.distance = distance;
                    next.cameBy = arc;
                    open.add(new Reached(distance, order++, next));
                }
            }
            Reached next = open.remove();
            while (next.distance != next.node.distance) {
                next = open.remove();
            }
            node = next.node;
        }
        for (Node nearer : closed) {
            nearer.potential += nearer.distance - node.distance;
        }
        return node;
    }

    private static void send(Node start, Node end) {
        long amount = Math.min(start.surplus, -end.surplus);
        for (Node node = end; !node.equals(start); node = before(node)) {
            amount = Math.min(amount, node.cameBy.room(node.cameBy.to.equals(node)));
        }
        for (Node node = end; !node.equals(start); node = before(node)) {
            node.cameBy.flow += node.cameBy.to.equals(node) ? amount : -amount;
        }
        start.surplus -= amount;
        end.surplus += amount;
    }

    private static Node before(Node node) {
        return node.cameBy.to.equals(node) ? node.cameBy.from : node.cameBy.to;
    }
}
