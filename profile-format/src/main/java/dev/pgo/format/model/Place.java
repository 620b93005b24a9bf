package dev.pgo.format.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a function as a sample profile names it: a line, or a call that was inlined there and has lines of its
 * own. Places form a tree below {@link #FUNCTION}, and order as a walk of that tree meets them.
 */
public final class Place implements Comparable<Place> {
    /** The function itself. */
    public static final Place FUNCTION = new Place(null, 0, 0, "");

    /** How deep places may nest. */
    public static final int MAX_DEPTH = 200;

    // The hash is stored in files as a part of schemas, so this number and the order of mixing are fixed.
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final @Nullable Place within;
    private final int line;
    private final int discriminator;
    private final String callee;
    private final int depth;
    private final long hash;

    private Place(@Nullable Place within, int line, int discriminator, String callee) {
        this.within = within;
        this.line = line;
        this.discriminator = discriminator;
        this.callee = callee;
        depth = within == null ? 0 : within.depth + 1;
        long own = mix(mix(within == null ? 0 : within.hash, line), discriminator);
        for (int i = 0; i < callee.length(); i++) {
            own = mix(own, callee.charAt(i));
        }
        hash = own;
    }

    /**
     * Returns a place within this one.
     *
     * @param callee the function that is called there, or empty for the line itself
     * @throws IllegalArgumentException past {@link #MAX_DEPTH}
     */
    public Place at(int line, int discriminator, String callee) {
        if (depth == MAX_DEPTH) {
            throw new IllegalArgumentException("inlined calls nest past the limit of " + MAX_DEPTH + " levels");
        }
        return new Place(this, line, discriminator, callee);
    }

    /** Returns the place that this one lies in. That of {@link #FUNCTION} is itself. */
    public Place within() {
        return within == null ? this : within;
    }

    /** Returns the distance from the first line of the function that it lies in, as an unsigned number. */
    public int line() {
        return line;
    }

    /** Returns the unsigned number that tells the blocks of one line apart. */
    public int discriminator() {
        return discriminator;
    }

    /** Returns the function that is called here, or the empty string. */
    public String callee() {
        return callee;
    }

    /** Returns how many places lie around this one. */
    public int depth() {
        return depth;
    }

    /** Returns whether this is a line, the only kind of place that has a count. */
    public boolean isLine() {
        return depth > 0 && callee.isEmpty();
    }

    /** Returns the line and the discriminator as a text profile has them, such as {@code 12} or {@code 12.1}. */
    public String location() {
        return Integer.toUnsignedString(line)
                + (discriminator == 0 ? "" : "." + Integer.toUnsignedString(discriminator));
    }

    @Override
    public int compareTo(Place other) {
        // Most comparisons are of one place in two profiles. The hash settles those: it has 64 bits, as a schema does.
        if (hash == other.hash && depth == other.depth) {
            return 0;
        }
        if (depth != other.depth) {
            int order = depth > other.depth ? within().compareTo(other) : compareTo(other.within());
            return order != 0 ? order : Integer.compare(depth, other.depth);
        }
        int order = within().compareTo(other.within());
        order = order != 0 ? order : Integer.compareUnsigned(line, other.line);
        order = order != 0 ? order : Integer.compareUnsigned(discriminator, other.discriminator);
        return order != 0 ? order : callee.compareTo(other.callee);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Place other && hash == other.hash && depth == other.depth;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(hash);
    }

    /** Returns such as {@code 3 parse 12.1}: line 12.1 of {@code parse}, which was inlined at line 3. */
    @Override
    public String toString() {
        return depth == 0 ? "" : (depth == 1 ? "" : within() + " ") + location() + (isLine() ? "" : " " + callee);
    }

    /** Returns the schema of a record that has these places. */
    public static long schemaOf(List<Place> places) {
        long schema = 0;
        for (Place place : places) {
            schema = mix(schema, place.hash);
        }
        return schema;
    }

    private static long mix(long hash, long value) {
        long product = (hash * MULTIPLIER + value + 1) * MULTIPLIER;
        return product ^ (product >>> 32);
    }
}
