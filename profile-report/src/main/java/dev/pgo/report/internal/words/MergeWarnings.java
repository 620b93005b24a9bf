package dev.pgo.report.internal.words;

import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.MergeWarning;
import dev.pgo.merge.MergeWarning.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The findings of a merge, as sentences to follow the word "warning". */
public final class MergeWarnings {

    private MergeWarnings() {}

    /** Returns the skipped inputs, and then the findings. */
    public static List<String> of(MergeResult result) {
        List<String> sentences = new ArrayList<>();
        for (MergeResult.LeftOut input : result.leftOut()) {
            if (input.reason() == MergeResult.Reason.BAD) {
                sentences.add("skipped " + input.detail());
            }
        }
        List<String> broken = result.leftOut().stream()
                .filter(input -> input.reason() == MergeResult.Reason.BROKEN)
                .map(MergeResult.LeftOut::name)
                .toList();
        if (!broken.isEmpty()) {
            sentences.add(
                    "left out what looks like a failed run, with under a tenth of the usual counts and another shape: "
                            + Names.some(broken) + ".");
        }
        for (MergeWarning warning : result.warnings()) {
            sentences.add(sentence(warning, result));
        }
        return sentences;
    }

    private static String sentence(MergeWarning warning, MergeResult result) {
        int inputs = result.fresh().header().inputs().size();
        List<Subject> subjects = warning.subjects();
        return switch (warning.kind()) {
            case SATURATED ->
                "counts saturated at " + Long.toUnsignedString(Unsigned.MAX) + " in " + list(subjects)
                        + ". Use weights below 1 to keep their proportions.";
            case UNREACHABLE ->
                "a count that no run could reach is in " + list(subjects)
                        + ". It is taken as 1. Collect that input again.";
            case CONFLICTING ->
                "inputs disagree on the counters of one name and schema: " + list(subjects)
                        + ". The records with fewer counters were dropped.";
            case REPEATED -> "counted more than once: " + list(subjects, merge -> "also inside " + merge) + ".";
            case EMPTY -> "no counts in " + list(subjects) + ".";
            case PARTIAL_MEMORY ->
                "only " + subjects.size() + " of " + inputs
                        + " inputs measured memory, so the memory figures cover part of the work.";
            case SPANNING ->
                "an input that spans several days counts on its last day: "
                        + list(subjects, days -> days.replace("/", " to "))
                        + ". For exact shares, blend profiles of one day each.";
            case MIXED_COMMANDS ->
                subjects.get(0).name() + " and " + subjects.get(1).name() + " are runs of different commands. They are"
                        + " added up all the same. If one is left over, delete it or leave it out with --exclude.";
            case MIXED_BUILDS ->
                "the inputs are runs of different builds: the code differs in "
                        + Names.some(subjects.stream()
                                .map(method -> Names.shortMethod(method.name()))
                                .toList())
                        + ". A sum keeps every version; --blend-days carries the older ones onto the newest.";
        };
    }

    private static String list(List<Subject> subjects) {
        return list(subjects, detail -> detail);
    }

    private static String list(List<Subject> subjects, UnaryOperator<String> detail) {
        return Names.some(subjects.stream()
                .map(subject -> subject.name()
                        + (subject.detail().isEmpty() ? "" : " (" + detail.apply(subject.detail()) + ")"))
                .toList());
    }
}
