package dev.pgo.merge.internal.hold;

import dev.pgo.diff.match.Pairing;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.name.MethodName;
import dev.pgo.merge.hold.Update.Reason;
import dev.pgo.merge.internal.carry.AddedCode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Tells code that was added or deleted from code that merely ran on one side only. Where a toolchain lists only what
 * ran, nothing can tell them apart: a missing record is then a count of zero, and is judged like any other count.
 */
final class Presence {
    private final List<Pair> pairs;
    private final Profile newest;
    private final Set<String> listed = new HashSet<>();

    /** Takes the newest day as well as the fresh profile, since a blend keeps a deleted method for days. */
    Presence(List<Pair> pairs, Profile newest) {
        this.pairs = pairs;
        this.newest = newest;
        newest.methods().forEach(method -> listed.add(method.name()));
    }

    /**
     * Marks additions and deletions, and drops the unpublished methods that are already gone again.
     *
     * @param varying whether the number of methods keeps changing between observations
     */
    void mark(Profile published, Profile fresh, boolean varying) {
        Toolchain toolchain = fresh.header().toolchain();
        if (toolchain.has(Trait.LISTS_WHOLE_CLASSES)) {
            markByClass(published, fresh);
        } else if (!toolchain.has(Trait.LISTS_ONLY_WHAT_RAN) && !(varying && isSparse(fresh))) {
            markAll();
        }
    }

    /** Lists a class whole once one of its methods is taken, or the rest would look added on the next day. */
    static void completeClasses(List<Pair> pairs) {
        Map<String, Pair> taken = new HashMap<>();
        for (Pair pair : pairs) {
            if (pair.published == null && !pair.isHeld()) {
                taken.putIfAbsent(owner(pair.shape().name()), pair);
            }
        }
        for (Pair pair : pairs) {
            Pair cause = pair.published == null && pair.isHeld()
                    ? taken.get(owner(pair.shape().name()))
                    : null;
            if (cause != null) {
                pair.drawAlong(cause);
            }
        }
    }

    /** Says whether a profile looks like the result of {@code llvm-profdata merge --sparse}. */
    private static boolean isSparse(Profile profile) {
        return profile.methods().stream().allMatch(method -> method.counts().total() > 0);
    }

    private void markAll() {
        pairs.removeIf(pair -> pair.published == null && isMissing(pair));
        boolean rebuilt = pairs.stream().anyMatch(pair -> pair.reason != null || pair.published == null);
        for (Pair pair : pairs) {
            if (pair.published == null) {
                pair.reason = Reason.ADDED;
            } else if (pair.isHeld()
                    && (pair.fresh == null || (rebuilt && isMissing(pair)))
                    // A library that only some runs load is missing from the others.
                    && !pair.volume().history.isIntermittent()) {
                pair.reason = Reason.DELETED;
            }
        }
    }

    private void markByClass(Profile published, Profile fresh) {
        if (pairs.stream().allMatch(pair -> pair.published != null && !isMissing(pair) && pair.fresh != null)) {
            return;
        }
        Set<MethodShape> added = onlyIn(fresh, published);
        Set<MethodShape> deleted = onlyIn(published, newest);
        Set<String> reachable = new HashSet<>();
        for (MethodProfile method : newest.methods()) {
            method.shape().calls().forEach(call -> reachable.add(owner(call.target())));
        }
        listed.forEach(name -> reachable.remove(owner(name)));
        Set<String> skipped = new HashSet<>();
        fresh.skipped().forEach(code -> skipped.add(code.name()));
        pairs.removeIf(pair -> {
            String name = pair.shape().name();
            return pair.published == null && isMissing(pair) && !reachable.contains(owner(name));
        });
        for (Pair pair : pairs) {
            String name = pair.shape().name();
            if (pair.published == null) {
                pair.reason = added.contains(pair.shape()) ? Reason.ADDED : null;
            } else if (pair.fresh == null && (skipped.contains(name) || skipped.contains(owner(name)))) {
                // Not measured is not zero.
                pair.unmeasured = true;
            } else if (deleted.contains(pair.published.shape())) {
                pair.reason = Reason.DELETED;
            }
        }
    }

    /** Returns the methods of one build that the other cannot have had. */
    private static Set<MethodShape> onlyIn(Profile build, Profile other) {
        List<MethodShape> own = Pairs.shapes(build);
        List<MethodShape> others = Pairs.shapes(other);
        return new TreeSet<>(AddedCode.find(others, own, Pairing.of(others, own)));
    }

    private boolean isMissing(Pair pair) {
        return !listed.contains(pair.shape().name());
    }

    private static String owner(String method) {
        return MethodName.of(method).owner();
    }
}
