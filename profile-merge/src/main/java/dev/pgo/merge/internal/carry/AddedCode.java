package dev.pgo.merge.internal.carry;

import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.score.Status;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the methods that an older JVM build did not have from those that its runs merely did not load. */
public final class AddedCode {
    private AddedCode() {}

    /**
     * Returns the newer methods that the older build could not have run: those missing from a class that it loaded, and
     * the classes that only edited or added code calls.
     */
    public static List<MethodShape> find(List<MethodShape> older, List<MethodShape> newer, Pairing pairing) {
        Set<String> loaded = new HashSet<>();
        Set<String> called = new HashSet<>();
        for (MethodShape shape : older) {
            loaded.add(JvmName.assume(shape.name()).owner());
            shape.calls()
                    .forEach(call -> called.add(JvmName.assume(call.target()).owner()));
        }
        List<MethodShape> added = new ArrayList<>();
        Deque<MethodShape> changed = new ArrayDeque<>();
        Map<String, List<MethodShape>> unseen = new HashMap<>();
        for (int i = 0; i < newer.size(); i++) {
            MethodShape shape = newer.get(i);
            String owner = JvmName.assume(shape.name()).owner();
            if (pairing.inA(i) != Pairing.NONE) {
                if (pairing.status(pairing.inA(i)) != Status.MATCHED) {
                    changed.add(shape);
                }
            } else if (loaded.contains(owner)) {
                added.add(shape);
                changed.add(shape);
            } else if (!called.contains(owner)) {
                unseen.computeIfAbsent(owner, name -> new ArrayList<>()).add(shape);
            }
        }
        while (!changed.isEmpty()) {
            for (Call call : changed.remove().calls()) {
                List<MethodShape> reached =
                        unseen.remove(JvmName.assume(call.target()).owner());
                if (reached != null) {
                    added.addAll(reached);
                    changed.addAll(reached);
                }
            }
        }
        return added;
    }
}
