package dev.pgo.cli.internal.command;

import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Side;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.report.internal.words.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** The options that make {@code diff} exit with 1. */
final class Gates {
    /** A sum of shares may fall this far short through rounding alone, and equal profiles must pass 100. */
    private static final double ROUNDING = 1e-12;

    private enum Finding {
        SKEW,
        FLIPS,
        SIGNIFICANT
    }

    private final OptionSpec floor = Specs.option(
                    "--min-overlap", "PERCENT", "Exit with 1 if the overlap is below PERCENT, from 0 to 100.")
            .type(BigDecimal.class)
            .converters(new Percent())
            .build();
    private final OptionSpec findings = new Choices<>(Finding.class)
            .option(
                    "--fail-on",
                    "WHAT",
                    "Exit with 1 on skew (a method's code changed), flips (a decision that is neither thin nor"
                            + " cold flipped) or significant (sets of runs differ beyond noise). An empty profile fails each.")
            .type(List.class)
            .auxiliaryTypes(Finding.class)
            .splitRegex(",")
            .build();

    void addTo(CommandSpec spec) {
        spec.addOption(floor).addOption(findings);
    }

    /** Says on standard error why each failing gate fails, and returns whether all pass. */
    boolean pass(SetComparison comparison) {
        List<String> failures = failures(comparison);
        for (String failure : failures) {
            Messages.say("gate failed: " + failure + ".");
        }
        return failures.isEmpty();
    }

    private List<String> failures(SetComparison comparison) {
        List<String> failures = new ArrayList<>();
        ProfileDiff diff = comparison.pooled();
        BigDecimal minOverlap = floor.getValue();
        List<Finding> failOn = findings.getValue();
        if (minOverlap != null && diff.overlap() < minOverlap.doubleValue() / 100 - ROUNDING) {
            failures.add("the overlap is " + Numbers.percent(diff.overlap(), Math.max(2, minOverlap.scale() + 1))
                    + ", below --min-overlap " + minOverlap.toPlainString());
        }
        if (failOn == null) {
            return failures;
        }
        Side empty = diff.a().isEmpty() ? diff.a() : diff.b();
        if (empty.isEmpty()) {
            failures.add(empty.name() + " is empty, so --fail-on has nothing to check");
            return failures;
        }
        int skewed = failOn.contains(Finding.SKEW) ? diff.tally(Status.SKEWED).methods() : 0;
        if (skewed > 0) {
            failures.add(plural(skewed, "method is", "methods are") + " skewed (--fail-on skew)");
        }
        int flips = failOn.contains(Finding.FLIPS) ? diff.flipsThatMatter().size() : 0;
        if (flips > 0) {
            failures.add(plural(flips, "decision") + " would flip (--fail-on flips)");
        }
        Significance significance = comparison.significance();
        if (failOn.contains(Finding.SIGNIFICANT) && significance == null) {
            Messages.warn("too few runs for --fail-on significant, which checked nothing. It takes "
                    + SetComparison.MIN_RUNS + " on each side: use pgo collect --repeat 6 and compare the folders.");
        } else if (failOn.contains(Finding.SIGNIFICANT) && significance != null && significance.significant()) {
            failures.add("the runs differ beyond noise, " + Numbers.pValue(significance.pValue())
                    + " (--fail-on significant)");
        }
        return failures;
    }

    /** Reads 95, 95.5, 95,5 and 95%. */
    private static final class Percent implements ITypeConverter<BigDecimal> {
        @Override
        public BigDecimal convert(String text) {
            String number = text.replaceFirst("%\\s*$", "").strip().replace(',', '.');
            BigDecimal percent = number.matches("[0-9]+\\.?[0-9]*|\\.[0-9]+") ? new BigDecimal(number) : null;
            if (percent == null || percent.doubleValue() > 100) {
                throw new TypeConversionException("'" + text + "' is not a percentage from 0 to 100, such as 95");
            }
            if (percent.signum() > 0 && percent.doubleValue() < 1 && !text.contains("%")) {
                String meant = percent.movePointRight(2).toPlainString();
                Messages.warn(
                        "--min-overlap " + text + " means " + number + "%. For " + meant + "%, write " + meant + ".");
            }
            return percent;
        }
    }
}
