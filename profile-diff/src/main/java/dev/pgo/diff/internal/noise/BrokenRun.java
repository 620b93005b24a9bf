package dev.pgo.diff.internal.noise;

/** What makes a run, or a day of runs, look as if it died early: it is small, and has another shape than usual. */
public final class BrokenRun {
    /** It is small with under this part of the usual counts. */
    public static final double SMALL = 0.1;

    /** It has the usual shape from this overlap. */
    public static final double SAME_SHAPE = 0.75;

    /** Fewer samples than this cannot show that a shape is the usual one. */
    public static final int FEWEST_SAMPLES = 20;

    private BrokenRun() {}
}
