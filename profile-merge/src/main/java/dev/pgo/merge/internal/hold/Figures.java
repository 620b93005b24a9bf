package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.stats.HotCutoff;
import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.model.CompilerRules;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Puts the fresh profile on the published one's scale, and gives each method its {@link Figure}s with their histories. */
final class Figures {
    private static final Set<SiteKind> READ_BY_COMPILERS =
            Set.of(SiteKind.RECEIVER, SiteKind.CALL_TARGET, SiteKind.VALUE);

    /** The factor that brings fresh counts to the size of the published ones. */
    final double scale;

    /** The least count that matters. */
    final double floor;

    final double tolerance;
    final Drift drift = new Drift();

    private final List<Pair> pairs;
    private final Profile fresh;
    private final Toolchain toolchain;

    Figures(List<Pair> pairs, Profile published, Profile fresh, double tolerance) {
        this.pairs = pairs;
        this.fresh = fresh;
        this.tolerance = tolerance;
        toolchain = fresh.header().toolchain();
        scale = scale(pairs, published, fresh);
        floor = Math.min(1, tolerance) * Math.min(floor(published), floor(fresh) * scale);
        pairs.forEach(this::describe);
    }

    /** Edited methods, and those that lack an absent program's counts, have a say only where no other method has. */
    private static double scale(List<Pair> pairs, Profile published, Profile fresh) {
        ToIntFunction<Pair> doubts = pair -> (pair.isHeld() ? 0 : 1) + (pair.inAbsentProgram ? 2 : 0);
        List<Pair> ran = pairs.stream()
                .filter(pair -> pair.before().total() > 0 && pair.after().total() > 0)
                .toList();
        int least = ran.stream().mapToInt(doubts).min().orElse(0);
        Scale sizes = new Scale(fresh, published);
        for (Pair pair : ran) {
            pair.setsScale = doubts.applyAsInt(pair) == least;
            if (pair.setsScale) {
                sizes.add(pair.after().total(), pair.before().total());
            }
        }
        return sizes.factor();
    }

    /** Adds one day, or one group of inputs, to the history of each figure. */
    void observe(Observations.Observation observation, Profile observed) {
        List<Pair> live = pairs.stream().filter(pair -> !pair.figures.isEmpty()).toList();
        List<@Nullable Counts> records = new ArrayList<>(live.size());
        Scale sizes = new Scale(observed, fresh);
        for (Pair pair : live) {
            Counts counts = find(observed, pair);
            records.add(counts);
            if (counts != null && pair.setsScale) {
                sizes.add(counts.total(), pair.after().total());
            }
        }
        double factor = sizes.factor() * scale;
        for (int i = 0; i < live.size(); i++) {
            Pair pair = live.get(i);
            Counts counts = records.get(i);
            if (counts != null) {
                boolean sameCode = isSameCode(counts.shape(), pair.shape());
                ScaledRecord record = new ScaledRecord(counts, sameCode ? pair.shape() : counts.shape(), factor);
                // Of other code, only how much it ran can be compared.
                for (Figure figure : sameCode ? pair.figures : pair.figures.subList(0, 1)) {
                    drift.add(figure, figure.history.add(figure.read(record), observation));
                }
            }
        }
        drift.endDay();
    }

    /** Returns whether a figure moved by more than a factor, as widened by the tolerance. */
    boolean isLarge(Figure figure, double value, double factor) {
        double least = widened(factor);
        boolean swings = figure.swing(value) >= Thresholds.SWING * tolerance;
        return figure.ratio(value) > (swings ? least : least * least * least);
    }

    double widened(double factor) {
        // Rounding must not count as a move, even at a tolerance of 0.
        return 1 + Math.max(1e-9, (factor - 1) * tolerance);
    }

    /** Gives a method the figures that could be taken for moved, and those that show how noisy hot code is. */
    private void describe(Pair pair) {
        if (pair.before().total() == 0 && pair.after().total() == 0 && !toolchain.sampled()) {
            return;
        }
        MethodShape shape = pair.shape();
        ScaledRecord before = new ScaledRecord(pair.before(), shape, 1);
        ScaledRecord after = new ScaledRecord(pair.after(), shape, scale);
        pair.figures.add(Figure.ofMethod(before, after));
        if (!pair.isHeld()) {
            return;
        }
        boolean ran = before.total > 0 && after.total > 0;
        double peak = ran ? Math.max(before.peak() / before.total, after.peak() / after.total) : 0;
        for (int i = 0; ran && after.size() > 1 && i < after.size(); i++) {
            keep(pair, Figure.ofCounter(i, before, after, peak));
        }
        Set<Site> sites = new TreeSet<>(shape.sites());
        sites.addAll(pair.before().shape().sites());
        for (Site site : sites) {
            if (site.kind() == SiteKind.CALL ? toolchain.sampled() : READ_BY_COMPILERS.contains(site.kind())) {
                Set<String> values = new TreeSet<>();
                for (Histogram seen : List.of(before.seen(site), after.seen(site))) {
                    seen.values().stream().filter(Histogram.Value::isNamed).forEach(value -> values.add(value.name()));
                }
                boolean cutOff =
                        before.seen(site).other() != 0 || after.seen(site).other() != 0;
                for (String value : values) {
                    Figure figure = Figure.ofValue(site, value, before, after, peak);
                    if (!cutOff
                            || !figure.isShare()
                            || Math.max(figure.published, figure.fresh) >= Thresholds.RARE_VALUE) {
                        keep(pair, figure);
                    }
                }
            }
        }
    }

    private void keep(Pair pair, Figure figure) {
        if (figure.weight >= floor || isLarge(figure, figure.fresh, Thresholds.LARGE_AFTER_SHIFT)) {
            pair.figures.add(figure);
        }
    }

    private boolean isSameCode(MethodShape observed, MethodShape newest) {
        return observed.schema() == newest.schema() || toolchain.has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN);
    }

    /** Returns an observation's record of a method, of whatever version, or null if it cannot tell how much that ran. */
    private @Nullable Counts find(Profile observed, Pair pair) {
        List<MethodProfile> methods = observed.methods();
        int at = Collections.binarySearch(methods, pair.fresh != null ? pair.fresh : pair.published);
        if (at >= 0) {
            return methods.get(at).counts();
        }
        for (int near = Math.max(0, -at - 2); near < Math.min(methods.size(), -at); near++) {
            if (methods.get(near).name().equals(pair.shape().name())) {
                return pair.hasNamesake ? null : methods.get(near).counts();
            }
        }
        return pair.other.isEmpty() && !toolchain.listsAllCode() ? Counts.zero(pair.shape()) : null;
    }

    private static double floor(Profile profile) {
        double total = profile.total();
        HotCutoff.Source counts = (least, action) -> {
            for (MethodProfile method : profile.methods()) {
                for (int i = 0; i < method.shape().counterCount(); i++) {
                    action.accept(Unsigned.toDouble(method.counts().counter(i)));
                }
            }
        };
        return Math.min(Thresholds.WARM_SHARE * total, HotCutoff.of(counts, total, CompilerRules.HOT));
    }
}
