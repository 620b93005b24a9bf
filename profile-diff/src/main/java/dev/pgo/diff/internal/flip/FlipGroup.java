package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Flips of one cause: the calls that saw the same change of types. Any other flip is a group by itself.
 *
 * @param flips one or more, by falling stake
 */
public record FlipGroup(List<Flip> flips) {
    /** Copies the list. */
    public FlipGroup {
        flips = List.copyOf(flips);
    }

    /** Groups flips that are ranked by stake, and ranks the groups likewise. */
    public static List<FlipGroup> of(List<Flip> flips) {
        Map<List<?>, List<Flip>> byCause = new LinkedHashMap<>();
        for (Flip flip : flips) {
            byCause.computeIfAbsent(cause(flip), cause -> new ArrayList<>()).add(flip);
        }
        return byCause.values().stream()
                .map(FlipGroup::new)
                .sorted(Comparator.comparingDouble(FlipGroup::stake).reversed())
                .toList();
    }

    private static List<?> cause(Flip flip) {
        if (flip.kind() == Flip.Kind.RECEIVER
                && flip.inA() instanceof Choice.Tests a
                && flip.inB() instanceof Choice.Tests b) {
            return List.of(names(a), names(b), flip.matters());
        }
        // Equal to no other cause, and cheaper than the first hash of a record.
        return List.of(new Object());
    }

    private static List<String> names(Choice.Tests tests) {
        return tests.tested().stream().map(Choice.Value::name).toList();
    }

    /** Returns the flip with the largest stake, which stands for the others. */
    public Flip first() {
        return flips.get(0);
    }

    /** Returns the sum of the stakes. */
    public double stake() {
        return Math.min(1, flips.stream().mapToDouble(Flip::stake).sum());
    }
}
