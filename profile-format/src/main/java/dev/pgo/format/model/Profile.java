package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A header, the records of the methods, and the code that was skipped. Immutable and safe to share between threads.
 *
 * <p>The records have two views, {@link #methods()} and {@link #chunks()}; each is made from the other on first use.
 */
public final class Profile {
    private final Header header;
    private final List<Skipped> skipped;
    private @Nullable List<MethodProfile> methods;
    private @Nullable List<Chunk> chunks;
    private double total = -1;

    private Profile(
            Header header,
            @Nullable List<MethodProfile> methods,
            @Nullable List<Chunk> chunks,
            Collection<Skipped> skipped) {
        this.header = header;
        this.methods = methods;
        this.chunks = chunks;
        this.skipped = List.copyOf(new TreeSet<>(skipped));
    }

    /**
     * Makes a profile from records in any order.
     *
     * @throws IllegalArgumentException if a name and schema occur twice, or a record does not fit the header's phases
     */
    public static Profile of(Header header, Collection<MethodProfile> methods, Collection<Skipped> skipped) {
        List<MethodProfile> sorted = new ArrayList<>(methods);
        sorted.sort(null);
        for (int i = 0; i < sorted.size(); i++) {
            MethodProfile method = sorted.get(i);
            if (i > 0 && sorted.get(i - 1).compareTo(method) == 0) {
                throw new IllegalArgumentException(method.name() + " occurs twice with one schema");
            }
            if (method.layers().size() != header.layerCount()) {
                throw new IllegalArgumentException(method.name() + " does not have the profile's phases");
            }
        }
        return new Profile(header, Collections.unmodifiableList(sorted), null, skipped);
    }

    /** Makes a profile from chunks that are in order and fit the header's phases. Neither is checked. */
    public static Profile ofChunks(Header header, List<Chunk> chunks, Collection<Skipped> skipped) {
        return new Profile(header, null, List.copyOf(chunks), skipped);
    }

    /** Returns where the counts came from. */
    public Header header() {
        return header;
    }

    /** Returns the records, sorted by name and schema. Methods that were loaded but never ran are there, as zeros. */
    public synchronized List<MethodProfile> methods() {
        if (methods == null) {
            List<MethodProfile> all = new ArrayList<>();
            for (Chunk chunk : Objects.requireNonNull(chunks)) {
                all.addAll(chunk.methods());
            }
            methods = Collections.unmodifiableList(all);
        }
        return methods;
    }

    /** Returns the shapes of the {@link #methods()}, in a new list. */
    public List<MethodShape> shapes() {
        List<MethodShape> shapes = new ArrayList<>();
        chunks().forEach(chunk -> shapes.addAll(chunk.shapes()));
        return shapes;
    }

    /** Returns the records in bulk. */
    public synchronized List<Chunk> chunks() {
        if (chunks == null) {
            chunks = Chunk.split(methods());
        }
        return chunks;
    }

    /** Returns the records in bulk, cut as {@link Chunk#split} cuts them. */
    public synchronized List<Chunk> canonicalChunks() {
        return chunks != null && ChunkCutter.agreesWith(chunks) ? chunks : Chunk.split(methods());
    }

    /** Returns the code that was not measured, sorted. */
    public List<Skipped> skipped() {
        return skipped;
    }

    /** Returns the sum of all counters. */
    public synchronized double total() {
        if (total < 0) {
            double sum = 0;
            for (Chunk chunk : chunks()) {
                sum += chunk.total();
            }
            total = sum;
        }
        return total;
    }

    /** Returns the same counts under another header, which must have as many layers. */
    public synchronized Profile withHeader(Header other) {
        if (other.layerCount() != header.layerCount()) {
            throw new IllegalArgumentException("the header has another number of phases");
        }
        return new Profile(other, methods, chunks, skipped);
    }

    /** Returns other records, in any order, under this header. */
    public Profile withMethods(Collection<MethodProfile> others) {
        return of(header, others, skipped);
    }

    /** Returns the profile whose records are a function of this one's. Names and schemas must stay distinct. */
    public Profile map(UnaryOperator<MethodProfile> function) {
        return withMethods(methods().stream().map(function).toList());
    }

    /** Returns the profile of the records that pass a test. */
    public Profile filter(Predicate<MethodProfile> test) {
        return withMethods(methods().stream().filter(test).toList());
    }

    /** Returns this profile with its counts {@linkplain Counts#scaled scaled}, under the same header. */
    public Profile scaled(double factor) {
        return factor == 1 ? this : map(method -> method.scaled(factor));
    }

    /** Returns the counts of one phase as a profile whose header lists that phase alone, if there is such a phase. */
    public Optional<Profile> phase(String name) {
        for (int i = 0; i < header.phases().size(); i++) {
            Header.Phase phase = header.phases().get(i);
            if (phase.name().equals(name)) {
                List<Chunk> selected = new ArrayList<>();
                for (Chunk chunk : chunks()) {
                    selected.add(chunk.withLayers(List.of(chunk.layers().get(i))));
                }
                return Optional.of(
                        ofChunks(header.toBuilder().phases(List.of(phase)).build(), selected, skipped));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Profile other
                && header.equals(other.header)
                && skipped.equals(other.skipped)
                && methods().equals(other.methods());
    }

    @Override
    public int hashCode() {
        return Objects.hash(header, skipped, methods());
    }

    @Override
    public String toString() {
        return header + " with " + methods().size() + " methods";
    }
}
