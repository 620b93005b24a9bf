package dev.pgo.format.internal.place;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Records whose blocks are {@linkplain Place places}. Such a record lists only the places that its profile came across,
 * so two runs of one build differ in their schemas. They are added and compared place by place, and a place that a
 * record lacks counts as zero. It is never stored as a zero, since that tells a compiler that the line is cold.
 *
 * <p>Block i has offset i, a site's key is its block, and the schema is a hash of the places.
 */
public final class Places {
    /**
     * The least change, in samples, that says anything. A line of an unrolled or vectorised loop counts one sample as many
     * as 32 times, and the profile does not show which lines do.
     */
    public static final int LEAST_MOVE = 4 * 32;

    private Places() {}

    /** Returns whether a shape's blocks are places. */
    public static boolean in(MethodShape shape) {
        return !shape.hasPlainBlocks() && shape.blocks().get(0).place() != null;
    }

    /** Returns the place of one block of such a shape. */
    public static Place of(MethodShape shape, int block) {
        return Objects.requireNonNull(shape.blocks().get(block).place());
    }

    /** Returns the site of one kind at a block. */
    public static Site site(SiteKind kind, int block) {
        return new Site(kind, block, block, block, 0, "", false, false);
    }

    /** Makes a shape of places, which must be in order and include every place that one of them lies in. */
    public static MethodShape shape(String name, List<Place> places, List<Site> sites) {
        List<Block> blocks = new ArrayList<>(places.size());
        for (Place place : places) {
            blocks.add(Block.at(blocks.size(), place));
        }
        return new MethodShape(name, Place.schemaOf(places), "", true, true, blocks, List.of(), List.of(), sites);
    }

    /** Returns the index in one shape of each block of another, or -1 where it lacks that place. */
    public static int[] indices(MethodShape from, MethodShape to) {
        int[] indices = new int[from.blocks().size()];
        for (int i = 0, j = 0; i < indices.length; ) {
            int order = j < to.blocks().size() ? of(from, i).compareTo(of(to, j)) : -1;
            if (order <= 0) {
                indices[i++] = order == 0 ? j : -1;
            }
            j += order >= 0 ? 1 : 0;
        }
        return indices;
    }

    /** Returns a shape with the places of another added, or that very shape if it has them all. */
    public static MethodShape widened(MethodShape shape, MethodShape other) {
        List<Place> places = new ArrayList<>();
        int[] moved = new int[shape.blocks().size()];
        for (int i = 0, j = 0, end = other.blocks().size(); i < moved.length || j < end; ) {
            int order = i == moved.length ? 1 : j == end ? -1 : of(shape, i).compareTo(of(other, j));
            if (order <= 0) {
                moved[i] = places.size();
            }
            places.add(order <= 0 ? of(shape, i++) : of(other, j));
            j += order >= 0 ? 1 : 0;
        }
        if (places.size() == moved.length) {
            return shape;
        }
        List<Site> sites = shape.sites().stream()
                .map(site -> site(site.kind(), moved[site.block()]))
                .toList();
        return shape(shape.name(), places, sites);
    }

    /** Returns counts at the places of another shape: zeros where only that has one, and none where it has none. */
    public static Counts onto(Counts counts, MethodShape other) {
        int[] moved = indices(counts.shape(), other);
        long[] values = new long[other.valueCount()];
        values[0] = counts.entries();
        for (int i = 0; i < moved.length; i++) {
            if (moved[i] >= 0) {
                values[1 + moved[i]] = counts.block(i);
            }
        }
        List<Site> sites = new ArrayList<>();
        List<Histogram> seen = new ArrayList<>();
        for (int i = 0; i < counts.shape().sites().size(); i++) {
            Site site = counts.shape().sites().get(i);
            if (moved[site.block()] >= 0) {
                sites.add(site(site.kind(), moved[site.block()]));
                seen.add(counts.site(i));
            }
        }
        return Counts.of(other.withSites(sites), values, seen);
    }

    /** Returns a record with zeros at the places that only another shape has. One without places stays as it is. */
    public static MethodProfile widened(MethodProfile method, MethodShape other) {
        if (other.schema() == method.shape().schema() || !in(other) || !in(method.shape())) {
            return method;
        }
        MethodShape wide = widened(method.shape(), other);
        return method.map(counts -> onto(counts, wide));
    }

    /**
     * Returns a profile whose records have the places of their namesakes in another too. Two profiles that are widened
     * to each other compare count by count. A profile without places is returned as it is.
     */
    public static Profile widened(Profile profile, Profile other) {
        if (!other.header().toolchain().has(Toolchain.Trait.LISTS_PLACES)) {
            return profile;
        }
        Map<String, MethodShape> namesakes = new HashMap<>();
        other.methods().forEach(method -> namesakes.put(method.name(), method.shape()));
        return profile.map(method -> {
            MethodShape namesake = namesakes.get(method.name());
            return namesake == null ? method : widened(method, namesake);
        });
    }
}
