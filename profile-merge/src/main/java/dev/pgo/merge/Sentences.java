package dev.pgo.merge;

import java.util.List;
import java.util.Locale;

/** The sentences of the deprecated accessors, which serve callers that have no {@code profile-report}. */
final class Sentences {
    private static final int NAMED = 3;

    private Sentences() {}

    static String of(BlendForecast.Window chosen, List<BlendForecast.Window> windows) {
        boolean lag = windows.stream()
                .anyMatch(window -> Advice.standing(window, windows, chosen.days()) == BlendForecast.Standing.LAGS);
        return String.format(
                Locale.ROOT,
                "It has %.1f flips per update against %.1f unblended.%s",
                chosen.flips(),
                windows.get(0).flips(),
                lag ? " Some other windows lag behind." : "");
    }

    static String of(MergeWarning warning, int inputs) {
        List<MergeWarning.Subject> all = warning.subjects();
        String inside = warning.kind() == MergeWarning.Kind.REPEATED ? "also inside " : "";
        List<String> first = all.stream()
                .limit(NAMED)
                .map(subject -> subject.name()
                        + (subject.detail().isEmpty()
                                ? ""
                                : " (" + inside
                                        + (inside.isEmpty() ? subject.detail().replace("/", " to ") : subject.detail())
                                        + ")"))
                .toList();
        String names = String.join(", ", first) + (all.size() > NAMED ? " and " + (all.size() - NAMED) + " more" : "");
        return switch (warning.kind()) {
            case SATURATED -> "counts saturated at " + Long.toUnsignedString(-1) + " in " + names + ".";
            case CONFLICTING -> "inputs disagree on the counters of one name and schema: " + names + ".";
            case REPEATED -> "counted more than once: " + names + ".";
            case EMPTY -> "no counts in " + names + ".";
            case PARTIAL_MEMORY -> "only " + all.size() + " of " + inputs + " inputs measured memory.";
            case SPANNING -> "an input that spans several days counts on its last day: " + names + ".";
            case UNDECIDED -> "the newest input has several schemas of " + names + ".";
            default -> warning.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + names + ".";
        };
    }
}
