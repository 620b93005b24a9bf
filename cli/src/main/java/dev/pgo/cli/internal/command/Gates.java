package dev.pgo.cli.internal.command;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.report.internal.notice.Notices;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** The options that make {@code diff} exit with 1. */
final class Gates {
    private enum FailOn {
        SKEW,
        FLIPS,
        SIGNIFICANT
    }

    private final List<OptionSpec> limits = List.of(
            limit("--min-overlap", Gate::minOverlap, "the overlap is below PERCENT, from 0 to 100."),
            limit(
                    "--min-aligned-overlap",
                    Gate::minAlignedOverlap,
                    "the overlap is below PERCENT with edited and renamed code aligned."),
            limit(
                    "--max-work-growth",
                    Gate::maxWorkGrowth,
                    "B executes over PERCENT more instructions than A. It needs collect --jdk."),
            limit(
                    "--max-allocation-growth",
                    Gate::maxAllocationGrowth,
                    "B allocates over PERCENT more bytes than A. It needs collect --jdk --memory."));
    private final OptionSpec findings = new Choices<>(FailOn.class)
            .option(
                    "--fail-on",
                    "WHAT",
                    "Exit with 1 on skew (a method's code changed), flips (a decision that is neither thin nor"
                            + " cold flipped) or significant (sets of runs differ beyond noise). A gate that cannot tell exits with 2.")
            .type(List.class)
            .auxiliaryTypes(FailOn.class)
            .splitRegex(",")
            .build();

    private static OptionSpec limit(String name, DoubleFunction<Gate> gate, String condition) {
        return Specs.option(name, "PERCENT", "Exit with 1 if " + condition)
                .type(Gate.class)
                .converters(text -> gate.apply(fraction(name, text)))
                .build();
    }

    void addTo(CommandSpec spec) {
        limits.forEach(spec::addOption);
        spec.addOption(findings);
    }

    /** Checks each gate. If one cannot tell, that is an error, so that no report is written. */
    List<GateResult> check(SetComparison comparison) {
        List<GateResult> results =
                chosen().stream().map(gate -> gate.check(comparison)).toList();
        for (GateResult result : results) {
            CannotTell why = result.cannotTell();
            if (why != null) {
                throw Notices.refusal(result.gate(), why);
            }
        }
        return results;
    }

    private List<Gate> chosen() {
        List<Gate> gates = new ArrayList<>();
        for (OptionSpec option : limits) {
            Gate gate = option.getValue();
            if (gate != null) {
                gates.add(gate);
            }
        }

        for (FailOn finding : new TreeSet<>(Specs.<FailOn>values(findings))) {
            gates.add(
                    switch (finding) {
                        case SKEW -> Gate.noSkew();
                        case FLIPS -> Gate.noFlips();
                        case SIGNIFICANT -> Gate.notSignificant();
                    });
        }
        return gates;
    }

    /** Reads 95, 95.5, 95,5 and 95% as the fraction that they stand for. */
    static double fraction(String option, String text) {
        boolean isShare = option.startsWith("--min");
        String number = text.replaceFirst("%\\s*$", "").strip().replace(',', '.');
        BigDecimal percent = number.matches("[0-9]{1,15}(\\.[0-9]*)?|\\.[0-9]+") ? new BigDecimal(number) : null;
        if (percent == null || (isShare && percent.doubleValue() > 100)) {
            throw new TypeConversionException("'" + text + "' is not a percentage"
                    + (isShare ? " from 0 to 100, such as 95" : " of 0 or more, such as 5"));
        }
        // 1 is as likely to be a fraction as 0.95 is, and a limit of 1% would pass nearly anything.
        if (isShare && percent.signum() > 0 && percent.doubleValue() <= 1 && !text.contains("%")) {
            String meant = percent.movePointRight(2).toPlainString();
            throw new TypeConversionException(
                    "'" + text + "' looks like a fraction, but the limit is a percentage. For " + meant + "%, write "
                            + meant + ". If you mean " + number + "%, write " + number + "%");
        }
        return percent.movePointLeft(2).doubleValue();
    }
}
