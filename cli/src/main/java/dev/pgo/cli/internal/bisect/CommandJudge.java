package dev.pgo.cli.internal.bisect;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.bisect.Bisect.Progress;
import dev.pgo.merge.bisect.Bisect.Verdict;
import dev.pgo.report.internal.words.Numbers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges a mix by writing it to a file and running a command on it, and says how each run went. */
public final class CommandJudge {
    /** What stands for the mix's path in the command. */
    public static final String PLACE = "{}";

    private static final int CANNOT_TELL = 125;
    private static final int SIGNALLED = 128;
    private static final int SHOWN_LINES = 10;
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
    private static final Pattern NUMERAL =
            Pattern.compile("(?:(?<!\\w)-)?(?:(?<![\\w.])\\.)?\\d++(?:[.,]\\d++)*+(?:[eE][-+]?\\d++)?");
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:\\d*|[1-9]\\d{0,2}(?:,\\d{3})+)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?");

    private final Step step = new Step();
    private final List<String> command;
    private final Path file;
    private final @Nullable Duration limit;
    private boolean started;
    private int restarts;

    /** Makes a judge whose mixes are in the format of the given ending. */
    public CommandJudge(List<String> command, String ending, @Nullable Duration limit) {
        file = step.folder.resolve("mixed" + ending);
        this.command = command.stream()
                .map(word -> word.replace(PLACE, file.toString()))
                .toList();
        this.limit = limit;
    }

    /** Says which step is next. */
    public void announce(Progress next, Path journal) {
        if (!started && next.recalled() > 0) {
            Messages.say("resuming with " + Numbers.plural(next.recalled(), "result") + " from " + journal
                    + "; delete it to start anew");
        }
        started = true;
        if (next.restarts() > restarts) {
            restarts = next.restarts();
            Messages.say("starting anew, because the earlier measurements cannot be compared with new ones");
        }
        String mix = next.fromBad() == 0
                ? "GOOD"
                : next.fromBad() == next.differing()
                        ? "BAD"
                        : "BAD's records for " + Numbers.count(next.fromBad()) + " of "
                                + Numbers.plural(next.differing(), "method");
        Messages.say("step " + next.step() + (next.repeat() > 0 ? " again" : "")
                + (next.stepsLeft() == 0 ? "" : ", about " + next.stepsLeft() + " to the next suspect") + ": " + mix);
    }

    /** Goes by the exit status, as {@code git bisect run} does. */
    public Verdict judge(Profile mix) {
        int status = run(mix);
        Messages.line("  " + (status == 0 ? "good" : status == CANNOT_TELL ? "cannot tell" : "bad"));
        return status == 0 ? Verdict.GOOD : status == CANNOT_TELL ? Verdict.CANNOT_TELL : Verdict.BAD;
    }

    /** Goes by the last number on standard output, or else on standard error. */
    public OptionalDouble measure(Profile mix) {
        int status = run(mix);
        if (status != 0) {
            Messages.line(
                    "  cannot tell" + (status == CANNOT_TELL ? "" : ": the command failed with status " + status));
            return OptionalDouble.empty();
        }
        String number = lastNumeral(step.output());
        number = number.isEmpty() ? lastNumeral(step.errors()) : number;
        if (number.isEmpty() || !NUMBER.matcher(number).matches()) {
            showOutput();
            throw new ProfileException(
                    command.get(0)
                            + (number.isEmpty() ? ": it printed no number" : ": its last number is '" + number + "'"),
                    "With --measure it must end by printing its result, such as 1.25 or 1,250,000.");
        }
        Messages.line("  " + number);
        return OptionalDouble.of(Double.parseDouble(number.replace(",", "")));
    }

    /** Shows the last lines that the last command wrote. */
    public void showOutput() {
        for (String text : List.of(step.output(), step.errors())) {
            List<String> lines = text.lines().toList();
            lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())
                    .forEach(line -> Messages.line("  | " + line));
        }
    }

    private int run(Profile mix) {
        ProfileOutput.to(file).write(mix);
        OptionalInt status = step.run(command, limit);
        if (status.isEmpty()) {
            Messages.line("  stopped at the time limit");
        } else if (status.getAsInt() >= SIGNALLED) {
            showOutput();
            throw new ProfileException(
                    command.get(0) + ": it ended with status " + status.getAsInt() + ", which stops a bisect",
                    "Have it exit with 1 where a crash means bad. The same command line resumes from here.");
        }
        return status.orElse(CANNOT_TELL);
    }

    private static String lastNumeral(String text) {
        return NUMERAL.matcher(COLOUR.matcher(text).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .reduce("", (earlier, later) -> later);
    }
}
