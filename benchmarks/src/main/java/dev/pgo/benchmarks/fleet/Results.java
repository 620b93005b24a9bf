package dev.pgo.benchmarks.fleet;

import java.util.Locale;

/** Prints a Markdown table row by row, and remembers whether a target was missed. */
final class Results {
    private boolean missed;

    Results() {
        System.out.println("| Measure | pgo | Against | Ratio | Target |");
        System.out.println("|---|--:|---|--:|---|");
    }

    /** Adds a ratio that should not exceed the limit; an infinite limit sets no target. */
    void ratio(String measure, String unit, double ours, String against, double theirs, double limit) {
        double ratio = ours / theirs;
        missed |= ratio > limit;
        String target = Double.isInfinite(limit)
                ? ""
                : String.format(Locale.ROOT, "at most %.2fx: %s", limit, ratio > limit ? "**missed**" : "met");
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %s: %s | %.2fx | %s |%n",
                measure,
                amount(ours, unit),
                against,
                amount(theirs, unit),
                ratio,
                target);
    }

    /** Adds a run whose target was to finish. */
    void finished(String measure, Cost cost, String target) {
        System.out.println("| " + measure + " | " + amount(cost.seconds(), "s") + " | | | " + target + ": met |");
    }

    boolean missed() {
        return missed;
    }

    private static String amount(double value, String unit) {
        return String.format(Locale.ROOT, value < 1 ? "%.3f %s" : value < 100 ? "%.2f %s" : "%.0f %s", value, unit);
    }
}
