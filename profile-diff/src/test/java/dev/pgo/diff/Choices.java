package dev.pgo.diff;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/** The two sides of a flip in short, with shares to three digits, for tests to compare. */
public final class Choices {
    private Choices() {}

    public static String a(Flip flip) {
        return of(flip.inA());
    }

    public static String b(Flip flip) {
        return of(flip.inB());
    }

    private static String of(Choice choice) {
        if (choice instanceof Choice.Way way) {
            return percent(way.share()) + " to line " + way.line();
        } else if (choice instanceof Choice.Counter counter) {
            return percent(counter.ofTop()) + " of the top counter";
        } else if (choice instanceof Choice.Heat heat) {
            return heat.listed() ? (heat.hot() ? "hot, " : "not hot, ") + percent(heat.share()) : "absent";
        }
        Choice.Tests tests = (Choice.Tests) choice;
        return (tests.tested().isEmpty() ? List.of(tests.top()) : tests.tested())
                .stream()
                        .map(value -> percent(value.share()) + " " + value.name())
                        .collect(Collectors.joining(
                                ", ", tests.basis() + (tests.tested().isEmpty() ? ", untested: " : ": "), ""));
    }

    private static String percent(double share) {
        return new BigDecimal(100 * share, new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }
}
