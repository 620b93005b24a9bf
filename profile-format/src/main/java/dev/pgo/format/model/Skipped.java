package dev.pgo.format.model;

/**
 * Code that was not measured, and so must never be shown as zero.
 *
 * @param name of a method, or of a class if none of its methods could be measured
 * @param reason why, in words
 */
public record Skipped(String name, String reason) implements Comparable<Skipped> {
    @Override
    public int compareTo(Skipped other) {
        int byName = name.compareTo(other.name);
        return byName != 0 ? byName : reason.compareTo(other.reason);
    }
}
