package dev.pgo.merge.internal.hold;

import java.util.List;

/** Says by what factor a figure could differ from its published value through day-to-day noise alone. */
final class Noise {
    private final double total;
    private final double tolerance;
    private final double typicalCount;
    private final double typicalShare;

    /** Takes the figures that matter, with their histories, and the counts of the whole profile. */
    Noise(List<Figure> figures, double total, double tolerance) {
        this.total = total;
        this.tolerance = tolerance;
        typicalCount = typical(figures, false);
        typicalShare = typical(figures, true);
    }

    /** Returns the relative spread of a typical hot method's counts; 0 if none was measured. */
    double typicalSpread() {
        return typicalCount;
    }

    /**
     * Returns how many standard errors a move needs. The chance of a false alarm is shared out by weight, so that a program
     * of any size has the same chance in all.
     */
    double errors(Figure figure) {
        return Math.sqrt(2 * StrictMath.log(Thresholds.QUIET_UPDATES * Math.max(1, total / figure.weight)));
    }

    /** Returns the factor that noise hardly ever reaches, in any figure. */
    double strict(Figure figure) {
        return factor(errors(figure) * strictError(figure));
    }

    /** Returns the factor beyond which the fresh figure is likely the better one. */
    double lenient(Figure figure) {
        double error = Math.max(assumed(figure), spread(figure)) / Math.sqrt(figure.history.inFresh());
        return factor(Thresholds.ERRORS_AFTER_SHIFT * error);
    }

    /** Counts come in clumps, such as the iterations of one rare call, so a noisy figure must also be big enough. */
    boolean isExceeded(Figure figure, double ratio) {
        double error = Math.min(1, strictError(figure));
        double clump = Thresholds.CLUMP * total * error * error * tolerance;
        return (figure.weight + clump) / (figure.weight / ratio + clump) >= strict(figure);
    }

    /** The published figure may rest on one observation, and a spread from few steps may be far too low. */
    private double strictError(Figure figure) {
        History history = figure.history;
        double widened = spread(figure) * (1 + Thresholds.WIDENING / Math.max(1, history.steps()));
        return Math.max(assumed(figure), widened) * Math.sqrt(1 + 1.0 / history.inFresh());
    }

    private double factor(double logarithm) {
        return StrictMath.pow(Math.min(Thresholds.MAX_NOISE, StrictMath.exp(logarithm)), tolerance);
    }

    private static double assumed(Figure figure) {
        return (figure.isShare() ? Thresholds.ASSUMED_SHARE : Thresholds.ASSUMED_COUNT) / (1 + figure.history.steps());
    }

    private double spread(Figure figure) {
        int steps = figure.history.steps();
        double own = figure.history.spread();
        double usual = figure.isShare() ? typicalShare : typicalCount;
        double squares = steps * own * own + Thresholds.TYPICAL_WEIGHT * usual * usual;
        return Math.max(own, Math.sqrt(squares / (steps + Thresholds.TYPICAL_WEIGHT)));
    }

    /** Returns the mean spread of the figures that never leapt, with more say for the hot ones. */
    private static double typical(List<Figure> figures, boolean shares) {
        double sum = 0;
        double weights = 0;
        for (Figure figure : figures) {
            History history = figure.history;
            if (figure.isShare() == shares && history.steps() > 0 && history.isEven()) {
                double weight = Math.sqrt(figure.weight);
                sum += weight * history.spread();
                weights += weight;
            }
        }
        return weights > 0 ? sum / weights : 0;
    }
}
