package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.stats.HotCutoff;
import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the fresh profile on the published one's scale, and gives each method its {@link Figure}s with their histories. */
final class Figures {
    private static final Set<SiteKind> READ_BY_COMPILERS =
            Set.of(SiteKind.RECEIVER, SiteKind.CALL_TARGET, SiteKind.VALUE);

    /** More methods than this would not line two profiles up any better. */
    private static final int MOST_VOTERS = 2_000;

    /** The factor that brings fresh counts to the size of the published ones. */
    final double scale;

    /** The least count that matters. */
    final double floor;

    final double tolerance;
    final Drift drift = new Drift();

    /** The newest day, or the fresh profile if the observations are not days. */
    final Profile newest;

    /** How many observations have counts. */
    int observed;

    private final List<Pair> pairs;
    private final Profile fresh;
    private final Observations observations;
    private final Toolchain toolchain;

    /** The indices of the pairs by which two profiles are lined up. */
    private final int[] voters;

    /** Follows the methods that are hot enough to matter. */
    Figures(List<Pair> pairs, Profile published, Profile fresh, Observations observations, double tolerance) {
        this.pairs = pairs;
        this.fresh = fresh;
        this.observations = observations;
        this.tolerance = tolerance;
        toolchain = fresh.header().toolchain();
        voters = voters(pairs);
        Scale sizes = new Scale(fresh, published);
        for (int voter : voters) {
            sizes.add(pairs.get(voter).totalAfter, pairs.get(voter).totalBefore);
        }
        scale = sizes.factor();
        floor = Math.min(1, tolerance) * Math.min(floor(published), floor(fresh) * scale);
        newest = follow(this::isHot);
    }

    /** Follows the other methods too, which reads the observations again. Only a shift makes them worth that. */
    void followCold() {
        Predicate<Pair> cold = pair -> pair.isOpen() && !isHot(pair) && pair.totalBefore + pair.totalAfter > 0;
        if (pairs.stream().anyMatch(cold)) {
            follow(cold);
        }
    }

    /** A sampled function may have hot calls and no samples of its own. */
    private boolean isHot(Pair pair) {
        double most = Math.max(pair.totalBefore, pair.totalAfter * scale);
        return toolchain.sampled() || (most > 0 && most >= floor);
    }

    /**
     * Chooses the largest methods that ran on both sides. Edited ones, and those that lack an absent program's counts, have
     * a say only where no other has.
     */
    private static int[] voters(List<Pair> pairs) {
        double[] sizes = pairs.stream()
                .mapToDouble(pair -> pair.totalBefore > 0 ? pair.totalAfter : 0)
                .toArray();
        IntUnaryOperator doubts = i -> (pairs.get(i).isHeld() ? 0 : 1) + (pairs.get(i).inAbsentProgram ? 2 : 0);
        int[] ran = IntStream.range(0, sizes.length).filter(i -> sizes[i] > 0).toArray();
        int least = Arrays.stream(ran).map(doubts).min().orElse(0);
        int[] best =
                Arrays.stream(ran).filter(i -> doubts.applyAsInt(i) == least).toArray();
        double[] sorted =
                Arrays.stream(best).mapToDouble(i -> sizes[i]).sorted().toArray();
        return Arrays.stream(best)
                .filter(i -> sizes[i] >= sorted[Math.max(0, sorted.length - MOST_VOTERS)])
                .toArray();
    }

    /** Gives some methods their figures, and shows those each observation. Returns the newest day. */
    private Profile follow(Predicate<Pair> chosen) {
        int[] indices = IntStream.range(0, pairs.size())
                .filter(i -> chosen.test(pairs.get(i)))
                .toArray();
        Arrays.stream(indices).forEach(i -> describe(pairs.get(i)));
        Profile last = fresh;
        observed = 0;
        try (var ahead = new ReadAhead<>(
                observations.all(), 2, day -> new MethodTable(day.profile().get()))) {
            for (Observations.Observation observation : observations.all()) {
                observations.progress().accept(observed);
                MethodTable day = ahead.next();
                if (day.total() > 0) {
                    observe(indices, observation, day);
                    observed++;
                    last = observations.daily() ? day.profile() : fresh;
                }
            }
        }
        return last;
    }

    private void observe(int[] indices, Observations.Observation observation, MethodTable day) {
        boolean sameBuild = day.sharesShapesWith(fresh);
        Scale sizes = new Scale(day.profile(), fresh);
        for (int voter : voters) {
            Counts counts = find(day, voter, sameBuild);
            sizes.add(counts == null ? 0 : counts.total(), pairs.get(voter).totalAfter);
        }
        double factor = sizes.factor() * scale;
        for (int index : indices) {
            Pair pair = pairs.get(index);
            Counts counts = find(day, index, sameBuild);
            if (counts != null) {
                boolean sameCode = isSameCode(counts.shape(), pair.shape());
                ScaledRecord record = new ScaledRecord(counts, sameCode ? pair.shape() : counts.shape(), factor);
                // Of other code, only how much it ran can be compared.
                for (Figure figure : sameCode ? pair.figures : pair.figures.subList(0, 1)) {
                    drift.add(figure, figure.history.add(figure.read(record), observation));
                }
            }
        }
        drift.endDay(observation.day());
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
        MethodShape shape = pair.shape();
        ScaledRecord before = new ScaledRecord(pair.before(), shape, 1);
        ScaledRecord after = new ScaledRecord(pair.after(), shape, scale);
        pair.figures = new ArrayList<>(1);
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
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Counts find(MethodTable day, int index, boolean sameBuild) {
        Pair pair = pairs.get(index);
        MethodShape wanted = Objects.requireNonNull(pair.fresh != null ? pair.fresh : pair.published)
                .shape();
        // The fresh methods come first among the pairs, so a day of that build mostly has each at the same index.
        if (sameBuild && index < day.size() && day.shape(index) == wanted) {
            return day.counts(index);
        }
        int at = index < day.size() && day.shape(index).compareTo(wanted) == 0 ? index : day.search(wanted);
        if (at >= 0) {
            // On the day of a roll-out, two versions share the method's counts.
            boolean split = !pair.hasNamesake && (hasName(day, at - 1, wanted) || hasName(day, at + 1, wanted));
            return split ? null : day.counts(at);
        }
        for (int near = -at - 2; near < -at; near++) {
            if (hasName(day, near, pair.shape())) {
                return pair.hasNamesake ? null : day.counts(near);
            }
        }
        return pair.other.isEmpty() && !toolchain.listsAllCode() ? Counts.zero(pair.shape()) : null;
    }

    private static boolean hasName(MethodTable day, int index, MethodShape wanted) {
        return index >= 0 && index < day.size() && day.shape(index).name().equals(wanted.name());
    }

    private static double floor(Profile profile) {
        MethodTable table = new MethodTable(profile);
        HotCutoff.Source counts = (least, action) -> {
            for (int method = 0; method < table.size(); method++) {
                table.forEachCounter(method, least, action);
            }
        };
        return Math.min(
                Thresholds.WARM_SHARE * profile.total(), HotCutoff.of(counts, profile.total(), CompilerRules.HOT));
    }
}
