package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the methods whose behaviour moved beyond both the noise and a size that matters.
 *
 * <p>There are two bars. The high one allows for the number of figures tested, so that a quiet day takes nothing. Once
 * it shows that the workload has shifted, the build changes anyway, and the low one applies. Without that, methods left
 * just under the high bar would be pushed over it by noise, one by one, for weeks.
 */
final class Judge {
    private static final double HIGH_SIZE = 1.4;
    private static final double LOW_SIZE = 1.2;
    private static final double LOW_ERRORS = 2;

    /** With normal noise, about one quiet update in this many would pass the high bar somewhere. */
    private static final double QUIET_UPDATES = 100;

    /** While the fresh days disagree, a move must be this many times their standard error. */
    private static final double SETTLED = 3;

    /** A spread from n steps is widened by this many n-ths, much as Student's t widens an interval. */
    private static final double DOUBT = 2;

    /** How many steps of a typical figure's are added to a figure's own. */
    private static final double BORROWED = 6;

    /** A share that swings by less than this must move by the cube of the size: 1% to 2% changes little. */
    private static final double SWING = 0.1;

    /** The part of all counts that must have moved, over the high bar, for the workload to have shifted. */
    private static final double SHIFT = 0.02;

    /** Methods that stopped running keep their counts until they add up to this much. Cold code is slow if it returns. */
    private static final double STOPPED = 0.05;

    /** A counter matters if it is among those that make up this much of the profile, or has the share below. */
    private static final double HOT_COUNTERS = 0.99;

    private static final double WARM_SHARE = 1e-4;

    /** The spreads of a count and of a share that are assumed where none can be measured. */
    private static final double ASSUMED_COUNT = 0.12;

    private static final double ASSUMED_SHARE = 0.06;

    /** Inputs that differ by more than this factor are different workloads, which must not hide every change. */
    private static final double MAX_NOISE = 6;

    /** The share of the profile that comes and goes by chance where a figure is as noisy as it is large. */
    private static final double CLUMP = 0.002;

    private static final Set<SiteKind> READ_BY_COMPILERS =
            Set.of(SiteKind.RECEIVER, SiteKind.CALL_TARGET, SiteKind.VALUE);

    final double scale;

    private final List<Pair> pairs;
    private final Profile published;
    private final Profile fresh;
    private final double tolerance;
    private final double publishedEvent;
    private final double freshEvent;
    private final double floor;
    private final double total;
    private final boolean sampled;
    private boolean daily;
    private boolean muchStopped;
    private double typicalCount;
    private double typicalShare;

    Judge(List<Pair> pairs, Profile published, Profile fresh, double tolerance) {
        this.pairs = pairs;
        this.published = published;
        this.fresh = fresh;
        this.tolerance = tolerance;
        Scale sizes = new Scale(fresh, published);
        for (Pair pair : pairs) {
            if (pair.isHeld() && pair.published != null && pair.fresh != null) {
                sizes.add(pair.after().total(), pair.before().total());
            }
        }
        scale = sizes.factor();
        total = Math.max(published.total(), fresh.total() * scale);
        sampled = fresh.header().toolchain().sampled();
        publishedEvent = Scale.event(published);
        freshEvent = Scale.event(fresh) * scale;
        floor = Math.min(1, tolerance) * Math.min(floor(published), floor(fresh) * scale);
        pairs.forEach(this::describe);
    }

    /** Adds one day, or one group of inputs, to the history of each figure. */
    void observe(Profile observed, boolean partOfFresh) {
        List<@Nullable Counts> records = new ArrayList<>(pairs.size());
        Scale sizes = new Scale(observed, fresh);
        for (Pair pair : pairs) {
            boolean idle = pair.figures.size() == 1 && pair.volume().weight == 0 && pair.fresh != null;
            Counts counts = idle ? null : find(observed, pair);
            records.add(counts);
            if (counts != null && pair.fresh != null) {
                sizes.add(counts.total(), pair.after().total());
            }
        }
        double factor = sizes.factor() * scale;
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            Counts counts = records.get(i);
            if (counts != null) {
                Reading reading = new Reading(counts, pair.shape(), factor);
                pair.figures.forEach(figure -> figure.history.add(figure.read(reading), partOfFresh));
            }
        }
    }

    /** Marks the methods that moved. Call it after all observations. */
    void decide(boolean observedDays) {
        daily = observedDays;
        double stopped = 0;
        for (Pair pair : pairs) {
            stopped += pair.isOpen() && pair.volume().fresh == 0 ? pair.volume().published : 0;
        }
        muchStopped = sampled || stopped >= STOPPED * Math.min(1, tolerance) * published.total();
        typicalCount = typical(false);
        typicalShare = typical(true);
        if (mark(true) >= SHIFT * published.total()) {
            mark(false);
        }
    }

    /** Returns the spread of a typical hot method's counts. */
    double typicalSpread() {
        return typicalCount;
    }

    /** Returns whether two counts of a method's calls or entries differ by more than its own noise would give. */
    boolean differ(Pair method, double before, double after) {
        double least = Math.max(size(LOW_SIZE), lowNoise(method.volume()));
        double surprise = 2 * Math.abs(Math.sqrt(before) - Math.sqrt(after)) / Math.sqrt(publishedEvent + freshEvent);
        return Math.max(before, after) > least * Math.min(before, after) && surprise > SETTLED * tolerance;
    }

    /** Marks the held methods that pass a bar, and returns the counts that moved in them. */
    private double mark(boolean high) {
        double moved = 0;
        for (Pair pair : pairs) {
            Figure most = null;
            double stake = 0;
            for (Figure figure : pair.isOpen() ? pair.figures : List.<Figure>of()) {
                double own = figure.weight * (1 - 1 / figure.ratio());
                if (own > stake && (high ? passesHigh(figure) : passesLow(figure))) {
                    most = figure;
                    stake = own;
                }
            }
            if (most != null) {
                pair.reason = most.reason();
                pair.move = most.move(pair.shape(), high ? highNoise(most) : lowNoise(most));
                moved += stake;
            }
        }
        return moved;
    }

    private boolean passesHigh(Figure figure) {
        if (figure.fresh == 0 && !figure.isShare() && !muchStopped) {
            return false;
        }
        if (figure.weight < floor || !isLarge(figure, HIGH_SIZE) || !isBeyondChance(figure, errors(figure), true)) {
            return false;
        }
        // Counts come in clumps, such as the iterations of one rare call, so a noisy figure must also be big enough.
        double error = Math.min(1, highError(figure));
        double clump = CLUMP * total * error * error * tolerance;
        double ratio = (figure.weight + clump) / (figure.weight / figure.ratio() + clump);
        return ratio >= highNoise(figure);
    }

    private boolean passesLow(Figure figure) {
        return isLarge(figure, LOW_SIZE)
                && isBeyondChance(figure, LOW_ERRORS, false)
                && figure.ratio() >= lowNoise(figure);
    }

    private boolean isLarge(Figure figure, double size) {
        double least = size(size);
        return figure.ratio() > (figure.swing >= SWING * tolerance ? least : least * least * least);
    }

    private double size(double size) {
        // Rounding must not count as a move, even at a tolerance of 0.
        return 1 + Math.max(1e-9, (size - 1) * tolerance);
    }

    /**
     * Rules out too few counts or samples, the day off of an occasional job, and one odd day. The last also makes a
     * shift wait until the window has passed it, so that it is taken once and whole.
     */
    private boolean isBeyondChance(Figure figure, double errors, boolean high) {
        History history = figure.history;
        boolean dayOff = figure.fresh < figure.published && history.isIntermittent() && tolerance > 0;
        boolean unsettled = daily
                && !history.keepsLeaping()
                && Math.abs(figure.fresh - figure.published)
                        < SETTLED * Math.min(1, tolerance) * history.disagreement() * figure.fresh;
        // A held record may go back to a single day's samples, whatever the header says.
        double event =
                high && sampled && daily ? Math.max(publishedEvent, freshEvent * history.inFresh()) : publishedEvent;
        return !dayOff && !unsettled && figure.surprise(event, freshEvent) >= errors * tolerance;
    }

    /** Shares out the chance of a false alarm by weight, so that a program of any size has the same chance in all. */
    private double errors(Figure figure) {
        return Math.sqrt(2 * StrictMath.log(QUIET_UPDATES * Math.max(1, total / figure.weight)));
    }

    private double highNoise(Figure figure) {
        return factor(errors(figure) * highError(figure));
    }

    /** The published figure may rest on one observation, and a spread from few steps may be far too low. */
    private double highError(Figure figure) {
        History history = figure.history;
        double spread = Math.max(assumed(figure), spread(figure) * (1 + DOUBT / Math.max(1, history.steps())));
        return spread * Math.sqrt(1 + 1.0 / history.inFresh());
    }

    /** Here the question is only whether the fresh figure is the better one. */
    private double lowNoise(Figure figure) {
        return factor(LOW_ERRORS * Math.max(assumed(figure), spread(figure)) / Math.sqrt(figure.history.inFresh()));
    }

    private double factor(double logarithm) {
        return StrictMath.pow(Math.min(MAX_NOISE, StrictMath.exp(logarithm)), tolerance);
    }

    private static double assumed(Figure figure) {
        return (figure.isShare() ? ASSUMED_SHARE : ASSUMED_COUNT) / (1 + figure.history.steps());
    }

    /** A few steps can agree by chance, so they are eked out with some of a typical figure's. */
    private double spread(Figure figure) {
        int steps = figure.history.steps();
        double own = figure.history.spread();
        double usual = figure.isShare() ? typicalShare : typicalCount;
        return Math.max(own, Math.sqrt((steps * own * own + BORROWED * usual * usual) / (steps + BORROWED)));
    }

    /** Returns the mean spread of the figures that matter, with more say for the hot ones; 0 if none was measured. */
    private double typical(boolean shares) {
        double sum = 0;
        double weights = 0;
        for (Pair pair : pairs) {
            for (Figure figure : pair.figures) {
                History history = figure.history;
                if (figure.isShare() == shares && figure.weight >= floor && history.steps() > 0 && history.isEven()) {
                    double weight = Math.sqrt(figure.weight);
                    sum += weight * history.spread();
                    weights += weight;
                }
            }
        }
        return weights > 0 ? sum / weights : 0;
    }

    /** Gives a method the figures that could pass a bar, and those that show how noisy hot code is. */
    private void describe(Pair pair) {
        MethodShape shape = pair.shape();
        Reading before = new Reading(pair.before(), shape, 1);
        Reading after = new Reading(pair.after(), shape, scale);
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
            if (sampled ? site.kind() == SiteKind.CALL : READ_BY_COMPILERS.contains(site.kind())) {
                Set<String> values = new TreeSet<>();
                for (Histogram seen : List.of(before.seen(site), after.seen(site))) {
                    seen.values().forEach(value -> values.add(value.name()));
                }
                values.forEach(value -> keep(pair, Figure.ofValue(site, value, before, after, peak)));
            }
        }
    }

    private void keep(Pair pair, Figure figure) {
        if (figure.weight >= floor || isLarge(figure, LOW_SIZE)) {
            pair.figures.add(figure);
        }
    }

    /** Returns an observation's record of a method: zeros if it has none, and null if that is of other code. */
    private static @Nullable Counts find(Profile observed, Pair pair) {
        List<MethodProfile> methods = observed.methods();
        MethodProfile wanted = pair.fresh != null ? pair.fresh : pair.published;
        int at = Collections.binarySearch(methods, wanted);
        if (at >= 0) {
            return methods.get(at).counts();
        }
        for (int near = Math.max(0, -at - 2); near < Math.min(methods.size(), -at); near++) {
            if (methods.get(near).name().equals(pair.shape().name())) {
                boolean partial = observed.header().toolchain().has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN);
                return partial ? methods.get(near).counts() : null;
            }
        }
        return pair.other.isEmpty() ? Counts.zero(pair.shape()) : null;
    }

    /** Returns the least count that matters in a profile. */
    private static double floor(Profile profile) {
        double total = profile.total();
        double warm = WARM_SHARE * total;
        DoubleStream.Builder cool = DoubleStream.builder();
        for (MethodProfile method : profile.methods()) {
            for (int i = 0; i < method.shape().counterCount(); i++) {
                double count = Unsigned.toDouble(method.counts().counter(i));
                if (count > 0 && count < warm) {
                    cool.add(count);
                }
            }
        }
        double cold = (1 - HOT_COUNTERS) * total;
        for (double count : cool.build().sorted().toArray()) {
            cold -= count;
            if (cold < 0) {
                return count;
            }
        }
        return warm;
    }
}
