package dev.pgo.diff.result;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** The short, fixed spelling of a choice, which scripts read in JSON. It is the same in every locale. */
final class Notation {
    private static final MathContext TWO_DIGITS = new MathContext(2);

    private Notation() {}

    static String of(Choice choice) {
        if (choice instanceof Choice.Way way) {
            return (way.share() == 0 ? "never" : percent(way.share()))
                    + (way.line() != 0 ? " to line " + way.line() : " to offset " + way.offset());
        } else if (choice instanceof Choice.Counter counter) {
            return counter.ofTop() == 0 ? "never ran" : percent(counter.ofTop()) + " of the top counter";
        } else if (choice instanceof Choice.Counters two) {
            return "counters " + two.first() + " and " + two.second() + ": " + Math.round(two.firstCount()) + " and "
                    + Math.round(two.secondCount());
        } else if (choice instanceof Choice.Tests tests) {
            List<Choice.Value> shown = tests.tested().isEmpty() ? List.of(tests.top()) : tests.tested();
            return shown.stream()
                    .map(value -> percent(value.share()) + " " + value.name())
                    .collect(joining(", ", basis(tests) + ": ", ""));
        } else if (choice instanceof Choice.Heat heat) {
            String ran = (heat.hot() ? "hot, " : "not hot, ") + percent(heat.share()) + " of counts";
            return !heat.listed() ? "absent" : heat.share() == 0 ? "did not run" : ran;
        } else if (choice instanceof Choice.Fit fit) {
            return (fit.inlined() ? "inlined: " : "not inlined: ") + fit.size() + " bytes, limit " + fit.limit();
        }
        return ((Choice.Text) choice).text();
    }

    private static String basis(Choice.Tests tests) {
        return switch (tests.basis()) {
            case ONE_TARGET -> "one target";
            case ONE_TYPE -> "monomorphic";
            case TWO_TYPES -> "bimorphic";
            case MANY_TYPES -> "megamorphic";
            case SHARES -> tests.tested().isEmpty() ? "no guard" : "guarded";
            case NOT_HOT -> "not hot";
        };
    }

    /** Returns a share to a tenth of a percent or, below 1%, to two digits; never as 0% or 100% unless it is. */
    private static String percent(double share) {
        if (share > 0 && share < 1e-6) {
            return "<0.0001%";
        }
        if (share >= 0.9995 && share < 1) {
            return ">99.9%";
        }
        BigDecimal exact = BigDecimal.valueOf(share).movePointRight(2);
        BigDecimal rounded = share < 0.01 ? exact.round(TWO_DIGITS) : exact.setScale(1, RoundingMode.HALF_UP);
        return rounded.stripTrailingZeros().toPlainString() + "%";
    }
}
