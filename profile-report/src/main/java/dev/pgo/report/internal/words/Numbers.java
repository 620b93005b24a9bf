package dev.pgo.report.internal.words;

import dev.pgo.format.model.Unsigned;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Figures for people to read, the same in every locale. */
public final class Numbers {
    private static final String[] BYTE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    /** A sum of shares may miss 0 or 1 by this much through rounding alone. */
    private static final double ROUNDING = 1e-12;

    private Numbers() {}

    /** Returns an unsigned count, such as {@code 1,234,567}. */
    public static String count(long count) {
        return group(Long.toUnsignedString(count));
    }

    /** Returns a sum of counts, rounded to a whole number. */
    public static String count(double sum) {
        return decimal(sum, 0);
    }

    /** Returns a count with its noun, such as {@code 1 method} or {@code 3 methods}. */
    public static String plural(long count, String noun) {
        return plural(count, noun, noun + "s");
    }

    /** Returns a count with the noun or phrase that agrees with it. */
    public static String plural(long count, String one, String many) {
        return count(count) + " " + (count == 1 ? one : many);
    }

    /** Returns a fraction as a percentage such as {@code 97.3%}. Only none is 0.0% and only all is 100.0%. */
    public static String percent(double share) {
        return percent(share, 1);
    }

    /** Returns a percentage with at least one decimal. What would round to none or all is {@code <0.1%} or {@code >99.9%}. */
    public static String percent(double share, int decimals) {
        if (Double.isNaN(share)) {
            return "n/a";
        }
        double step = Math.pow(10, -decimals);
        double percent = share * 100;
        if (share > ROUNDING && percent < step / 2) {
            return "<" + decimal(step, decimals) + "%";
        }
        if (share < 1 - ROUNDING && percent >= 100 - step / 2) {
            return ">" + decimal(100 - step, decimals) + "%";
        }
        return decimal(percent, decimals) + "%";
    }

    /** Returns how many decimals, from 1 to 3, show two digits of a percentage's distance from none or all. */
    public static int decimalsFor(double share) {
        double near = Math.min(share, 1 - share);
        if (near >= 0.01 || near <= ROUNDING) {
            return 1;
        }
        return near >= 0.001 ? 2 : 3;
    }

    /** Returns a percentage with more decimals the closer it is to none or all: 97.3%, 99.52%, 0.034%. */
    public static String finePercent(double share) {
        return percent(share, decimalsFor(share));
    }

    /** Returns a number with exactly so many decimals. */
    public static String decimal(double value, int decimals) {
        if (!Double.isFinite(value)) {
            return "n/a";
        }
        return group(
                new BigDecimal(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString());
    }

    /** Returns a number whole from 100 up, and otherwise to three digits without trailing zeros: 80, 2.5, 0.00794. */
    public static String brief(double value) {
        if (!Double.isFinite(value) || Math.abs(value) >= 100) {
            return decimal(value, 0);
        }
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    /** Returns an unsigned size, such as {@code 80 B} or {@code 1.5 MiB}. */
    public static String bytes(long bytes) {
        return bytes(Unsigned.toDouble(bytes));
    }

    /** Returns a size that may be a mean or a difference. */
    public static String bytes(double bytes) {
        double scaled = bytes;
        int unit = 0;
        while (Math.abs(scaled) >= 1024 && unit < BYTE_UNITS.length - 1) {
            scaled /= 1024;
            unit++;
        }
        return (unit == 0 ? brief(scaled) : decimal(scaled, 1)) + " " + BYTE_UNITS[unit];
    }

    /** Returns a gate's limit as the percentage that its option took, such as {@code 99.5}. */
    public static String limit(double fraction) {
        return BigDecimal.valueOf(fraction)
                .movePointRight(2)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Returns a ratio of amounts, as in {@code 1.8× the work} or {@code 2.5% less work}. */
    public static String ratio(double ratio, String noun) {
        return ratio >= 1.5
                ? decimal(ratio, 1) + "× the " + noun
                : finePercent(Math.abs(ratio - 1)) + (ratio > 1 ? " more " : " less ") + noun;
    }

    /** Returns a p-value with its relation, such as {@code p = 0.008} or {@code p < 0.001}. */
    public static String pValue(double p) {
        return p < 0.001 ? "p < 0.001" : "p = " + decimal(p, 3);
    }

    private static String group(String number) {
        StringBuilder text = new StringBuilder(number);
        int point = number.indexOf('.');
        int first = number.startsWith("-") ? 1 : 0;
        for (int at = (point < 0 ? number.length() : point) - 3; at > first; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
