package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The evidence of callers: where a call that named one method in A names another in B, they may be one method. */
final class Callers {
    private Callers() {}

    /** Returns, for those of the names that paired methods call, the name that most of the same calls have in B. */
    static Map<String, String> follow(
            List<MethodShape> a, List<MethodShape> b, IndexMap pairs, Set<String> namesA, Set<String> namesB) {
        Votes votes = new Votes();
        for (int i = 0; i < a.size(); i++) {
            int j = pairs.inB(i);
            if (j == NONE
                    || !(callsAny(a.get(i).graph(), namesA) || callsAny(b.get(j).graph(), namesB))) {
                continue;
            }
            MethodShape x = a.get(i).graph();
            MethodShape y = b.get(j).graph();
            IndexMap calls = Aligner.align(x, y).calls();
            for (int call = 0; call < x.calls().size(); call++) {
                if (calls.inB(call) != NONE) {
                    String before = x.calls().get(call).target();
                    String after = y.calls().get(calls.inB(call)).target();
                    if (namesA.contains(before) || namesB.contains(after)) {
                        votes.add(before, after);
                    }
                }
            }
        }
        return votes.winners();
    }

    private static boolean callsAny(MethodShape shape, Set<String> names) {
        for (Call call : shape.calls()) {
            if (names.contains(call.target())) {
                return true;
            }
        }
        return false;
    }
}
