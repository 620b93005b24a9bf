package dev.pgo.report.internal.section;

import static java.util.stream.Collectors.joining;

import dev.pgo.diff.gate.GateResult;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import java.util.List;
import java.util.function.Function;

/**
 * What the gates of a diff found.
 *
 * @param results one for each gate; none if the diff has no gates
 * @param words for each result, why it failed, or the option that it passed
 */
public record GateVerdict(List<GateResult> results, Function<GateResult, String> words) {
    /** Returns the results that did not pass. */
    public List<GateResult> failed() {
        return results.stream().filter(result -> !result.passed()).toList();
    }

    void addTo(Document into) {
        for (GateResult result : failed()) {
            boolean failed = result.outcome() == GateResult.Outcome.FAILED;
            into.verdict((failed ? "FAILED: " : "CANNOT TELL: ") + words.apply(result), Tone.BAD);
        }
        String passed = results.stream().filter(GateResult::passed).map(words).collect(joining(", "));
        if (!passed.isEmpty() && failed().isEmpty()) {
            into.verdict("PASSED: " + passed + ".", Tone.GOOD);
        } else if (!passed.isEmpty()) {
            into.sentence("Passed: " + passed + ".", Tone.PLAIN);
        }
    }
}
