package dev.pgo.diff.internal.stats;

import dev.pgo.diff.stats.Interval;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** Welch's 95% interval for the difference of two means, whose variances need not be equal. */
public final class Welch {
    private Welch() {}

    /** Returns B's mean less A's. Each side has two values or more. */
    public static Interval difference(double[] a, double[] b) {
        double difference = StatUtils.mean(b) - StatUtils.mean(a);
        double margin = margin(StatUtils.variance(a), a.length, StatUtils.variance(b), b.length);
        return new Interval(difference, difference - margin, difference + margin);
    }

    /**
     * Returns half the interval's width, given each side's variance and number of values. A side with one value is taken
     * to vary as the other does, which must then have more.
     */
    public static double margin(double varianceA, int sizeA, double varianceB, int sizeB) {
        double ofA = (sizeA > 1 ? varianceA : varianceB) / sizeA;
        double ofB = (sizeB > 1 ? varianceB : varianceA) / sizeB;
        double degrees = Math.min(sizeA, sizeB) == 1
                ? sizeA + sizeB - 2
                : (ofA + ofB) * (ofA + ofB) / (ofA * ofA / (sizeA - 1) + ofB * ofB / (sizeB - 1));
        return Double.isFinite(degrees) && degrees > 0 ? quantile(0.975, degrees) * Math.sqrt(ofA + ofB) : 0;
    }

    /** Returns the value that Student's t stays below with a given probability. */
    public static double quantile(double probability, double degreesOfFreedom) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(probability);
    }
}
