package dev.pgo.report.internal.words;

import static java.util.stream.Collectors.joining;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Why some profiles cannot answer a question, and what to collect instead. */
public final class CannotTellWords {
    private static final String PER = "Add --per METHOD, naming a method that runs once for each request.";

    private CannotTellWords() {}

    /** Says what is missing and what to do, starting in lower case or with a name. */
    public static String of(CannotTell why) {
        return problem(why) + ". " + remedy(why);
    }

    /** Says what is missing, without a full stop. */
    public static String problem(CannotTell why) {
        String subject = why.subject();
        String both = String.join(" and ", why.subjects());
        return switch (why.reason()) {
            case EMPTY -> subject + " is empty";
            case TOOLCHAIN -> subject + " is not from pgo collect, so it counts neither instructions nor bytes";
            case OLD_PROFILE -> subject + " holds counts from an older pgo, without instructions";
            case NO_JDK ->
                subject
                        + " was collected without --jdk, so it misses what collections, strings and the rest of the JDK did";
            case NO_MEMORY -> subject + " was collected without --memory";
            case NO_TESTS -> subject + " was collected without --tests, unlike other runs";
            case NO_COMMON_TESTS -> "no test passed, unedited, in both " + both;
            case UNCONFIRMED_TESTS ->
                subject + (why.subjects().size() > 1 ? " and " + (why.subjects().size() - 1) + " more are" : " is")
                        + " over the limit, but one run on each side cannot tell that from chance";
            case SKIPPED -> "one side could not measure " + Names.method(subject);
            case NOTHING_IN_COMMON -> both + " have no method in common";
            case MIXED_BUILDS ->
                subject + " and " + why.subjects().get(1)
                        + " are on one side, but are runs of different builds: the code of "
                        + Names.method(why.subjects().get(2)) + " differs";
            case FEW_RUNS -> "too few runs in " + subject;
            case UNLIKE_RUNS ->
                "the runs in " + subject + " are not of one workload: on average, a run has "
                        + Numbers.percent(why.figure(), 0) + " of its counts elsewhere than the others";
            case FEW_SAMPLES, FEW_COUNTS ->
                subject + " has only "
                        + Numbers.plural(
                                Math.round(why.figure()),
                                why.reason() == CannotTell.Reason.FEW_SAMPLES ? "sample" : "count")
                        + ", too few to tell a change from chance";
            case NOISY_RUNS ->
                "the runs of " + both + " vary so much that the growth could be under the limit, or as much as "
                        + Numbers.decimal(100 * why.figure(), 1) + "%";
            case ENDED_DIFFERENTLY -> "the runs ended differently: " + each(why, CannotTellWords::endings);
            case ENDED_EARLY -> each(why, CannotTellWords::endings) + ", and seems to have stopped early";
            case OTHER_JDK -> each(why, run -> "ran on JDK " + String.join(" and ", run.jdks()));
            case OTHER_LENGTH -> each(why, CannotTellWords::lengths);
            case OTHER_LOAD ->
                both + " are stretches of time with different loads: most methods ran "
                        + Numbers.decimal(why.figure(), 2) + " times as often in the second";
        };
    }

    /** Says what to do about it. */
    public static String remedy(CannotTell why) {
        return switch (why.reason()) {
            case EMPTY -> "pgo diff without a gate says why.";
            case TOOLCHAIN -> "Use --min-aligned-overlap or --fail-on.";
            case OLD_PROFILE -> "Collect it again.";
            case NO_JDK -> "Collect both sides with pgo collect --jdk.";
            case NO_MEMORY -> "Collect both sides with pgo collect --jdk --memory.";
            case NO_TESTS -> "Collect both sides with pgo collect --tests.";
            case NO_COMMON_TESTS -> "Run the same tests on both sides. pgo diff without a gate lists those set aside.";
            case UNCONFIRMED_TESTS -> "Collect the base with pgo collect --tests --repeat 2, and give its folder.";
            case SKIPPED -> "pgo show says why. Leave it out with --include, or with pgo collect --exclude.";
            case MIXED_BUILDS -> "Empty the folder and collect again.";
            case NOTHING_IN_COMMON -> "Give two profiles of one program.";
            case FEW_RUNS ->
                "It takes " + SetComparison.MIN_RUNS
                        + " on each side: use pgo collect --repeat 6 and compare the folders.";
            case UNLIKE_RUNS ->
                "Give repeats of one workload on each side. If several files make up one run, merge them first.";
            case FEW_SAMPLES, FEW_COUNTS ->
                "Profile for longer or under more load, or give a folder of several profiles.";
            case NOISY_RUNS ->
                "Collect more runs with --repeat, or make the workload repeatable, or compare with --per METHOD.";
            case ENDED_DIFFERENTLY, ENDED_EARLY -> "Make the command succeed, and collect again.";
            case OTHER_JDK -> "Collect both sides on one JDK.";
            case OTHER_LENGTH, OTHER_LOAD -> PER;
        };
    }

    /** Says how a command ended, as in "exited with 1". */
    public static String ending(Ending ending) {
        return switch (ending.kind()) {
            case EXITED -> "exited with " + ending.status();
            case JVM_FAILED -> "started a JVM that exited with " + ending.status();
            case JVM_LOST -> "started a JVM that was killed or left running";
            case UNFINISHED -> "was written before its command had ended";
        };
    }

    /** Describes each subject once, since a merged profile can conflict with itself. */
    private static String each(CannotTell why, Function<Conditions, String> clause) {
        return IntStream.range(0, why.subjects().size())
                .mapToObj(i -> why.subjects().get(i) + " "
                        + clause.apply(why.conditions().get(i)))
                .distinct()
                .collect(joining(", but "));
    }

    private static String endings(Conditions run) {
        return run.endings().isEmpty()
                ? "records no failure"
                : run.endings().stream().map(CannotTellWords::ending).collect(joining(" and "));
    }

    private static String lengths(Conditions run) {
        return run.lengths().isEmpty()
                ? "is not a window of known length"
                : run.lengths().stream()
                        .map(length -> Numbers.decimal((double) length.toMillis() / 1000, 1) + " s")
                        .distinct()
                        .limit(2)
                        .collect(joining(" and ", "covers ", ""));
    }
}
