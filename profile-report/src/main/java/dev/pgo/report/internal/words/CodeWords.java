package dev.pgo.report.internal.words;

import dev.pgo.diff.score.MethodChange.CodeChange;
import java.util.List;
import java.util.StringJoiner;

/** An edit to a method's code, in words. */
public final class CodeWords {

    private CodeWords() {}

    /** Returns the size of an edit, such as {@code +2 blocks, +3 -1 edges}. */
    public static String size(CodeChange code) {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("");
        add(parts, code.blocksAdded(), code.blocksRemoved(), "block");
        add(parts, code.edgesAdded(), code.edgesRemoved(), "edge");
        return parts.toString();
    }

    /** Returns the calls that an edit changed or, if it changed none, its size. */
    public static String edit(CodeChange code) {
        StringJoiner parts = new StringJoiner("; ").setEmptyValue(size(code).isEmpty() ? "rearranged" : size(code));
        if (!code.callsAdded().isEmpty()) {
            parts.add("added a call of " + some(code.callsAdded()));
        }
        if (!code.callsRemoved().isEmpty()) {
            parts.add("removed a call of " + some(code.callsRemoved()));
        }
        if (!code.callsRenamed().isEmpty()) {
            parts.add("calls " + some(code.callsRenamed()) + " by a new name or signature");
        }
        return parts.toString();
    }

    /** Names the first few of some methods. */
    public static String some(List<String> methods) {
        return Names.some(methods.stream().map(Names::shortestMethod).distinct().toList());
    }

    private static void add(StringJoiner parts, int added, int removed, String noun) {
        if (added + removed > 0) {
            parts.add((added > 0 ? "+" + added + " " : "")
                    + (removed > 0 ? "-" + removed + " " : "")
                    + (added + removed == 1 ? noun : noun + "s"));
        }
    }
}
