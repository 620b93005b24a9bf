package dev.pgo.merge.internal.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;

/**
 * Finds the shares w of some scenarios A that maximise the overlap with a target t, Σ min(Aw, t).
 *
 * <p>That is a linear program: minimise Σ under, where Aw − t = over − under, Σ w = 1 and nothing is negative. Its dual
 * gives each row a price from 0 to 1, which is what more counts there would add to the overlap. A primal-dual interior
 * point method solves it. Most scenarios get no share, so it starts with a few, and takes in others while their rows are
 * worth more at those prices than the mix is.
 *
 * <p>Where the target has code that no scenario runs, its share is left over, and any scenario could take it at no loss.
 * An empty scenario with a slight worth takes it instead, and the others are then scaled up in proportion.
 */
final class Solver {
    /** How far below the best overlap an answer may be. */
    private static final double GAP = 1e-7;

    private static final double WORTH_OF_EMPTY = 2e-4;

    private static final int FIRST_SCENARIOS = 8;
    private static final int MOST_STEPS = 80;

    /** Each step aims at this part of the duality gap, and goes at most this part of the way to a bound. */
    private static final double AIM = 0.15;

    private static final double REACH = 0.99;

    /** The share of every scenario, and the overlap that they give. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Mix(double[] shares, double overlap) {}

    private final double[][] scenarios;
    private final double[] target;

    /** About how many multiplications it has done. */
    double work;

    /** Takes each scenario's and the target's shares of their own totals, row by row. */
    Solver(double[][] scenarios, double[] target) {
        this.scenarios = scenarios;
        this.target = target;
    }

    /** Returns the best mix of the given scenarios. */
    Mix best(List<Integer> allowed) {
        List<Integer> used = new ArrayList<>();
        List<Integer> wanted = new ArrayList<>(allowed);
        double[] worth = new double[scenarios.length];
        allowed.forEach(scenario -> worth[scenario] = overlap(scenarios[scenario]));
        while (true) {
            wanted.sort(Comparator.comparingDouble(scenario -> -worth[scenario]));
            // The more that were needed so far, the more will be: 8, 16, 32 and 96, and then up to 672.
            used.addAll(wanted.subList(
                    0, Math.min(wanted.size(), Math.max(FIRST_SCENARIOS, used.size() * used.size() / 16))));
            Point point = new Point(used);
            for (int step = 0; step < MOST_STEPS && point.gap() > GAP; step++) {
                point.step();
                work += target.length * (used.size() * (used.size() / 2.0 + 4) + 50);
            }
            allowed.forEach(scenario -> worth[scenario] = dot(scenarios[scenario], point.price));
            work += 2.0 * target.length * allowed.size();
            wanted = new ArrayList<>(allowed);
            wanted.removeIf(scenario -> used.contains(scenario) || worth[scenario] <= point.worth + 100 * GAP);
            if (wanted.isEmpty()) {
                double[] shares = new double[scenarios.length];
                for (int i = 0; i < used.size(); i++) {
                    // Of a share and its slack one is on its way to zero, which the method never quite reaches.
                    shares[used.get(i)] = point.share[i] > point.slack[i] ? point.share[i] : 0;
                }
                shares[used.get(0)] += sum(shares) == 0 ? 1 : 0;
                return mix(shares);
            }
        }
    }

    /** Returns the mix of given shares, which it scales to add up to 1. */
    Mix mix(double[] parts) {
        double sum = sum(parts);
        double[] shares = Arrays.stream(parts).map(part -> part / sum).toArray();
        return new Mix(shares, overlap(times(scenarios, shares)));
    }

    private double overlap(double[] rows) {
        double overlap = 0;
        for (int i = 0; i < rows.length; i++) {
            overlap += Math.min(rows[i], target[i]);
        }
        return overlap;
    }

    /** A point inside both programs. At the optimum, over·price, under·(1 − price) and share·slack are all zero. */
    private final class Point {
        private final double[][] columns;
        private final double[] over = new double[target.length];
        private final double[] under = new double[target.length];
        private final double[] price = new double[target.length];
        private final double[] share;
        // How much less than the mix each scenario is worth.
        private final double[] slack;
        private double worth;

        Point(List<Integer> used) {
            columns = new double[used.size() + 1][];
            Arrays.setAll(columns, s -> s < used.size() ? scenarios[used.get(s)] : new double[target.length]);
            share = new double[columns.length];
            Arrays.fill(share, 1.0 / columns.length);
            double[] mixed = times(columns, share);
            for (int i = 0; i < target.length; i++) {
                over[i] = Math.max(0, mixed[i] - target[i]) + size(i);
                under[i] = Math.max(0, target[i] - mixed[i]) + size(i);
                price[i] = under[i] / (over[i] + under[i]);
            }
            double[] own = Arrays.stream(columns)
                    .mapToDouble(column -> dot(column, price))
                    .toArray();
            own[used.size()] = WORTH_OF_EMPTY;
            worth = 1 + Arrays.stream(own).max().orElseThrow();
            slack = Arrays.stream(own).map(value -> worth - value).toArray();
        }

        double gap() {
            return dot(over, price) + sum(under) - dot(under, price) + dot(share, slack);
        }

        /** Takes Newton's step towards the point at which each of those products has its part of a smaller gap. */
        void step() {
            int rows = target.length;
            int n = columns.length;
            // The sizes of the rows add up to 2 and count twice, and the scenarios count as 1.
            double aim = AIM * gap() / 5;
            double[] stiffness = new double[rows];
            double[] pull = new double[rows];
            for (int i = 0; i < rows; i++) {
                stiffness[i] = 1 / (over[i] / price[i] + under[i] / (1 - price[i]));
                pull[i] = aim * size(i) * (1 / price[i] - 1 / (1 - price[i])) - over[i] + under[i];
            }
            double[][] system = new double[n + 1][n + 1];
            double[] right = new double[n + 1];
            double[] stiff = new double[rows];
            for (int s = 0; s < n; s++) {
                for (int i = 0; i < rows; i++) {
                    stiff[i] = stiffness[i] * columns[s][i];
                }
                dots(stiff, columns, s + 1, system[s]);
                for (int other = 0; other < s; other++) {
                    system[other][s] = system[s][other];
                }
                system[s][s] += slack[s] / share[s];
                system[s][n] = 1;
                system[n][s] = 1;
                right[s] = dot(stiff, pull) + aim / n / share[s] - slack[s];
            }
            double[] solved = new LUDecomposition(new Array2DRowRealMatrix(system, false), 0)
                    .getSolver()
                    .solve(new ArrayRealVector(right, false))
                    .toArray();

            double[] dShare = Arrays.copyOf(solved, n);
            double[] dSlack = new double[n];
            Arrays.setAll(dSlack, s -> (aim / n - slack[s] * dShare[s]) / share[s] - slack[s]);
            double[] dMixed = times(columns, dShare);
            double[] dPrice = new double[rows];
            double[] dOver = new double[rows];
            double[] dUnder = new double[rows];
            double dual = Math.min(1, room(slack, dSlack));
            for (int i = 0; i < rows; i++) {
                dPrice[i] = stiffness[i] * (pull[i] - dMixed[i]);
                dOver[i] = (aim * size(i) - over[i] * dPrice[i]) / price[i] - over[i];
                dUnder[i] = dOver[i] - dMixed[i];
                dual = Math.min(dual, REACH * (dPrice[i] < 0 ? price[i] : 1 - price[i]) / Math.abs(dPrice[i]));
            }
            double primal =
                    Math.min(Math.min(1, room(share, dShare)), Math.min(room(over, dOver), room(under, dUnder)));
            add(share, primal, dShare);
            add(over, primal, dOver);
            add(under, primal, dUnder);
            add(price, dual, dPrice);
            add(slack, dual, dSlack);
            worth += dual * solved[n];
        }

        /** Rows differ by orders of magnitude, so each keeps a distance from its bounds that suits it. */
        private double size(int row) {
            return target[row] + 1.0 / target.length;
        }
    }

    /** Returns how far positive values can go in a direction. */
    private static double room(double[] values, double[] direction) {
        double room = Double.POSITIVE_INFINITY;
        for (int i = 0; i < values.length; i++) {
            if (values[i] + room * direction[i] < 0) {
                room = -values[i] / direction[i];
            }
        }
        return REACH * room;
    }

    private static double[] times(double[][] columns, double[] factors) {
        double[] sum = new double[columns[0].length];
        for (int s = 0; s < columns.length; s++) {
            if (factors[s] != 0) {
                add(sum, factors[s], columns[s]);
            }
        }
        return sum;
    }

    private static void add(double[] to, double factor, double[] values) {
        for (int i = 0; i < to.length; i++) {
            to[i] += factor * values[i];
        }
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Finds a vector's products with the first few columns. Nearly all the time goes here, so it takes four at once. */
    private static void dots(double[] vector, double[][] columns, int count, double[] into) {
        int s = 0;
        for (; s + 4 <= count; s += 4) {
            double[] a = columns[s];
            double[] b = columns[s + 1];
            double[] c = columns[s + 2];
            double[] d = columns[s + 3];
            double sumA = 0;
            double sumB = 0;
            double sumC = 0;
            double sumD = 0;
            for (int i = 0; i < vector.length; i++) {
                double value = vector[i];
                sumA += value * a[i];
                sumB += value * b[i];
                sumC += value * c[i];
                sumD += value * d[i];
            }
            System.arraycopy(new double[] {sumA, sumB, sumC, sumD}, 0, into, s, 4);
        }
        for (; s < count; s++) {
            into[s] = dot(vector, columns[s]);
        }
    }

    // Not DoubleStream.sum, whose compensation differs between JDKs.
    static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }
}
