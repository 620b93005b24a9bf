package dev.pgo.format.model;

/**
 * A normal transfer of control.
 *
 * @param from index into {@link MethodShape#blocks()}
 * @param to index into {@link MethodShape#blocks()}
 */
public record Edge(int from, int to) implements Comparable<Edge> {
    @Override
    public int compareTo(Edge other) {
        return from != other.from ? Integer.compare(from, other.from) : Integer.compare(to, other.to);
    }
}
