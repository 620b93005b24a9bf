package dev.pgo.merge.internal.hold;

/** Every tuned number of a hold, in the order of {@code docs/holding.md}. {@code --tolerance} scales sizes and errors. */
final class Thresholds {
    /** A published profile with less than this part of the fresh one's counts or samples is replaced. */
    static final double THIN = 0.1;

    /** Records that no input lists are taken for deleted only if there is one, or they are at most this part of all. */
    static final double FEW_UNLISTED = 0.05;

    /** A count matters if it is in the compiler's hot set, or has this share of the profile. */
    static final double WARM_SHARE = 1e-4;

    /** At a site that keeps only its commonest values, those below this share come and go. No compiler acts on them. */
    static final double RARE_VALUE = 0.05;

    /** The factor by which a figure must move. */
    static final double LARGE = 1.4;

    /** A share that moves by less than this must move by the cube of the factor, since 1% to 2% changes little. */
    static final double SWING = 0.1;

    /** With normal noise, about one quiet update in this many would take some figure for moved. */
    static final double QUIET_UPDATES = 100;

    /** The relative spread of a count, and of a share, that is assumed where none can be measured. */
    static final double ASSUMED_COUNT = 0.12;

    static final double ASSUMED_SHARE = 0.06;

    /** A spread that was measured on n steps is widened by {@code 1 + WIDENING / n}, much as Student's t does. */
    static final double WIDENING = 2;

    /** A few days can agree by chance, so a figure's spread is averaged with the typical one, at this many days' weight. */
    static final double TYPICAL_WEIGHT = 6;

    /** Inputs that differ by more than this factor are different workloads, which must not hide every change. */
    static final double MAX_NOISE = 6;

    /** The share of the profile that comes and goes by chance where a figure is as noisy as it is large. */
    static final double CLUMP = 0.002;

    /** While the window's days disagree, a move must be this many times their standard error. */
    static final double SETTLED = 3;

    /** Work that runs for at most this many days in a row is an occasional job. */
    static final int BURST_DAYS = 2;

    /** Methods that stopped running keep their counts until they add up to this much. Cold code is slow if it returns. */
    static final double STOPPED = 0.05;

    /** A figure has lapsed once it has stayed under this part of its published value for so many days and profiles. */
    static final double LAPSE_LEVEL = 0.5;

    static final int LAPSE_DAYS = 9;
    static final int LAPSE_PROFILES = 3;

    /** A figure with less than this share of the profile does not lapse. */
    static final double LAPSE_SHARE = 1e-3;

    /** Once large moves hold this part of all counts, the workload has shifted. */
    static final double SHIFT = 0.02;

    /** It has drifted once all moves together hold this part, and are this many standard errors beyond the daily ones. */
    static final double DRIFT = 0.08;

    static final double DRIFT_ERRORS = 2.5;

    /** A drift must also show in a running mean that moves this far towards each new day, which spans about a week. */
    static final double DRIFT_SMOOTHING = 0.25;

    /** The days that it takes to know the daily moves. */
    static final int DRIFT_DAYS = 6;

    /** After a shift, moves of this factor and this many standard errors are taken too. */
    static final double LARGE_AFTER_SHIFT = 1.2;

    static final double ERRORS_AFTER_SHIFT = 2;

    private Thresholds() {}
}
