package dev.pgo.report.internal.html.data;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.MethodOverlay;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One method on each side of a page: two sides in a diff, otherwise one. A side that lacks something has null for it.
 *
 * @param alignment from the first side to the second, where both have the method
 */
record Overlay(List<@Nullable Counts> sides, @Nullable Alignment alignment, List<SiteSides> sites) {
    record SiteSides(Site site, List<@Nullable Histogram> sides) {}

    static Overlay of(Counts record) {
        Counts counts = record.flow();
        List<SiteSides> sites = new ArrayList<>();
        for (Site site : counts.shape().sites()) {
            sites.add(new SiteSides(site, List.of(counts.site(sites.size()))));
        }
        return new Overlay(List.of(counts), null, sites);
    }

    static Overlay of(MethodOverlay detail) {
        List<SiteSides> sites = detail.sites().stream()
                .map(pair -> new SiteSides(pair.site(), Arrays.asList(pair.a(), pair.b())))
                .toList();
        return new Overlay(Arrays.asList(detail.a(), detail.b()), detail.alignment(), sites);
    }

    /** Returns the side whose offsets and lines are shown: the last that has the method. */
    int shownSide() {
        return sides.get(sides.size() - 1) == null ? 0 : sides.size() - 1;
    }

    Counts counts(int side) {
        return Objects.requireNonNull(sides.get(side));
    }

    MethodShape shape() {
        return counts(shownSide()).shape();
    }

    /** Returns a number for each side, all of them NaN, which stands for absent. */
    double[] absent() {
        double[] numbers = new double[sides.size()];
        Arrays.fill(numbers, Double.NaN);
        return numbers;
    }
}
