package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.LiveCode;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.merge.hold.HoldAccount.Update.Reason;
import dev.pgo.merge.internal.carry.AddedCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Tells code that was added or deleted from code that merely ran on one side, or whose program has no file today. */
final class AddedAndDeleted {
    private final List<Pair> pairs;
    private final Profile published;
    private final Profile fresh;
    private final Profile newest;
    private final Background background;
    private final Set<String> listed = new HashSet<>();

    /** Takes the newest day as well as the fresh profile, since a blend keeps a deleted method for days. */
    AddedAndDeleted(List<Pair> pairs, Profile published, Profile fresh, Profile newest, Background background) {
        this.pairs = pairs;
        this.published = published;
        this.fresh = fresh;
        this.newest = newest;
        this.background = background;
    }

    void mark() {
        for (Pair pair : pairs) {
            if (pair.fresh == null && background.code().isInAbsentProgram(pair.shape())) {
                pair.keep();
            }
        }
        Toolchain toolchain = fresh.header().toolchain();
        if (toolchain.has(Trait.LISTS_WHOLE_CLASSES)) {
            markByClass();
        } else if (toolchain.listsAllCode()) {
            markByProgram();
        } else if (!toolchain.sampled()) {
            markWhatRan();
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

    /** A new method is taken. A missing one may only not have run, and is judged as a count of zero. */
    private void markWhatRan() {
        Set<String> added = new HashSet<>();
        for (Pair pair : pairs) {
            if (pair.published == null && !(pair.hasNamesake && pair.shape().counterCount() == 0)) {
                pair.take(Reason.ADDED);
                added.add(pair.shape().name());
            } else if (pair.fresh == null
                    && pair.shape().counterCount() == 0
                    && added.contains(pair.shape().name())) {
                // It was listed without counts, and has some now.
                pair.take(Reason.DELETED);
            }
        }
    }

    private void markByProgram() {
        LiveCode code = background.code();
        // After 'llvm-profdata merge --sparse' only what ran is listed.
        if (code.comesAndGoes()
                && fresh.methods().stream().allMatch(method -> method.counts().total() > 0)) {
            return;
        }
        Set<String> ranInAbsentProgram = new HashSet<>();
        List<Pair> unlisted = new ArrayList<>();
        for (Pair pair : pairs) {
            if (pair.isKept() && pair.totalBefore > 0) {
                ranInAbsentProgram.add(pair.shape().name());
            } else if (pair.fresh == null && pair.isOpen()) {
                if (code.of(pair.shape()) == LiveCode.State.UNKNOWN) {
                    unlisted.add(pair);
                } else {
                    pair.take(Reason.DELETED);
                }
            }
        }
        for (Pair pair : pairs) {
            // Zeros would call a function cold that only the absent program's run of the new library would reach.
            if (pair.published == null
                    && !(pair.totalAfter == 0
                            && ranInAbsentProgram.contains(pair.shape().name()))) {
                pair.take(Reason.ADDED);
            }
        }
        Set<MethodShape> shapes = new TreeSet<>();
        unlisted.forEach(pair -> shapes.add(pair.shape()));
        Set<MethodShape> gone =
                looksDeleted(shapes) ? shapes : background.retired().apply(shapes);
        for (Pair pair : unlisted) {
            if (gone.contains(pair.shape())) {
                pair.take(Reason.DELETED);
            } else {
                pair.keep();
            }
        }
    }

    /**
     * Records that no input lists were deleted before the inputs begin, or are another program's. The first is taken only
     * if they are few, and the published profile is of a build from before the inputs.
     */
    private boolean looksDeleted(Set<MethodShape> unlisted) {
        if (unlisted.isEmpty()
                || unlisted.size()
                        > Math.max(
                                1, Thresholds.FEW_UNLISTED * published.methods().size())
                || unlisted.stream().anyMatch(shape -> shape.name().equals(Listing.MAIN))) {
            return false;
        }
        boolean oneDay = !background.observations().daily();
        long matched = pairs.stream()
                .filter(pair -> pair.published != null && pair.fresh != null)
                .count();
        return matched > unlisted.size()
                && pairs.stream()
                        .anyMatch(pair -> pair.reason() == Reason.EDITED
                                ? background.code().of(pair.before().shape()) == LiveCode.State.UNKNOWN
                                : oneDay && pair.reason() != null);
    }

    private void markByClass() {
        newest.methods().forEach(method -> listed.add(method.name()));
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
                if (added.contains(pair.shape())) {
                    pair.take(Reason.ADDED);
                }
            } else if (pair.fresh == null && (skipped.contains(name) || skipped.contains(owner(name)))) {
                // Not measured is not zero.
                pair.keep();
            } else if (deleted.contains(pair.published.shape())
                    && !background.code().isInAbsentProgram(pair.published.shape())) {
                pair.take(Reason.DELETED);
            }
        }
    }

    /** Returns the methods of one build that the other cannot have had. */
    private static Set<MethodShape> onlyIn(Profile build, Profile other) {
        List<MethodShape> own = build.shapes();
        List<MethodShape> others = other.shapes();
        return new TreeSet<>(AddedCode.find(others, own, Pairing.of(others, own)));
    }

    private boolean isMissing(Pair pair) {
        return !listed.contains(pair.shape().name());
    }

    private static String owner(String method) {
        return MethodName.of(method).owner();
    }
}
