package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.CallLines;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.LiveCode;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.merge.hold.HoldAccount.Update.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the published records with the fresh ones, and takes those whose code or name changed. */
final class Edits {
    private final Pairing pairing;
    private final LiveCode code;
    // A GraalVM record lists only the branches that ran, so its schema also changes without an edit.
    private final boolean partial;
    private final @Nullable CallLines lines;

    private final Predicate<MethodProfile> isUnlisted;

    private Edits(Profile published, Profile fresh, LiveCode code) {
        isUnlisted = method ->
                fresh.header().toolchain().listsAllCode() && code.of(method.shape()) == LiveCode.State.UNKNOWN;
        this.code = code;
        pairing = Pairing.of(published, fresh);
        partial = fresh.header().toolchain().has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN);
        lines = fresh.header().toolchain().sampled() ? CallLines.of(published, fresh, pairing) : null;
    }

    /** Returns the fresh methods in order, and then those that only the published profile has. */
    static List<Pair> of(Profile published, Profile fresh, LiveCode code) {
        // A program without a file is not edited into another, although both may have a main or an init.
        Predicate<MethodProfile> apart = method -> code.isInAbsentProgram(method.shape())
                && fresh.header().toolchain().listsAllCode()
                && Collections.binarySearch(fresh.methods(), method) < 0
                && code.of(method.shape()) == LiveCode.State.ABSENT;
        Profile present = code.isUnchanged() ? published : published.filter(apart.negate());
        List<Pair> pairs = new Edits(present, fresh, code).pair(present.methods(), fresh.methods());
        if (!code.isUnchanged()) {
            published.methods().stream().filter(apart).forEach(method -> pairs.add(new Pair(method, null)));
        }
        // They are two runs in order, so this takes one pass.
        List<Pair> byName = new ArrayList<>(pairs);
        byName.sort(Comparator.comparing(pair -> pair.shape().name()));
        Pair previous = null;
        for (Pair pair : byName) {
            if (previous != null && previous.shape().name().equals(pair.shape().name())) {
                previous.hasNamesake = true;
                pair.hasNamesake = true;
            }
            pair.inAbsentProgram = pair.published != null && code.isIncomplete(pair.published.shape());
            previous = pair;
        }
        return pairs;
    }

    private List<Pair> pair(List<MethodProfile> published, List<MethodProfile> fresh) {
        List<Pair> pairs = new ArrayList<>();
        BitSet paired = new BitSet();
        boolean related = isRelated(published, fresh);
        Set<String> editedFiles = lines == null ? Set.of() : filesWithMovedFunctions(published, fresh);
        for (int i = 0; i < fresh.size(); i++) {
            MethodProfile method = fresh.get(i);
            int partner = method.shape().counterCount() > 0 ? pairing.inA(i) : withoutCounters(published, method);
            if (partner != Pairing.NONE && isDoubtful(published, partner, related)) {
                partner = Pairing.NONE;
            }
            if (partner == Pairing.NONE) {
                Pair pair = new Pair(null, method);
                if (pairing.isReplacement(i)) {
                    pair.take(Reason.ADDED);
                }
                pairs.add(pair);
            } else {
                paired.set(partner);
                pairs.add(both(published.get(partner), method, callsMoved(partner, method, editedFiles)));
            }
        }
        for (int i = paired.nextClearBit(0); i < published.size(); i = paired.nextClearBit(i + 1)) {
            MethodProfile method = published.get(i);
            Pair pair = new Pair(pairing.inB(method), null);
            if (related && pairing.isReplaced(i)) {
                pair.take(Reason.DELETED);
            }
            pairs.add(pair);
        }
        return pairs;
    }

    /** Returns whether most methods of one side are in the other. That both have a {@code main} says nothing. */
    private boolean isRelated(List<MethodProfile> published, List<MethodProfile> fresh) {
        long common = IntStream.range(0, published.size())
                .filter(i -> pairing.inB(i) != Pairing.NONE || pairing.isReplaced(i))
                .filter(i -> pairing.status(i) == Status.MATCHED
                        || !published.get(i).name().equals(Listing.MAIN))
                .count();
        return common > 0 && 2 * common >= Math.min(published.size(), fresh.size());
    }

    /** A record that no input lists may be another program's, if the profiles have little in common or it has a twin. */
    private boolean isDoubtful(List<MethodProfile> published, int index, boolean related) {
        MethodProfile method = published.get(index);
        return pairing.status(index) != Status.MATCHED
                && isUnlisted.test(method)
                && (!related
                        || IntStream.of(index - 1, index + 1)
                                .anyMatch(near -> near >= 0
                                        && near < published.size()
                                        && published.get(near).name().equals(method.name())
                                        && pairing.inB(near) == Pairing.NONE));
    }

    private Set<String> filesWithMovedFunctions(List<MethodProfile> published, List<MethodProfile> fresh) {
        Set<String> files = new HashSet<>();
        for (int i = 0; i < fresh.size(); i++) {
            MethodShape shape = fresh.get(i).shape();
            int partner = pairing.inA(i);
            if (partner != Pairing.NONE && published.get(partner).shape().line() != shape.line()) {
                files.add(shape.source());
            }
        }
        return files;
    }

    /**
     * Among hundreds of thinly sampled functions some seem to have moved their calls by chance, so the file must show
     * an edit too. Where it does not, calls with enough samples still show as counts that moved.
     */
    private boolean callsMoved(int published, MethodProfile fresh, Set<String> editedFiles) {
        return lines != null
                && editedFiles.contains(fresh.shape().source())
                && !lines.shifts(published).isEmpty();
    }

    private static int withoutCounters(List<MethodProfile> published, MethodProfile method) {
        int at = Collections.binarySearch(published, method);
        return at >= 0 && published.get(at).shape().counterCount() == 0 ? at : Pairing.NONE;
    }

    private Pair both(MethodProfile published, MethodProfile fresh, boolean callsMoved) {
        MethodShape before = published.shape();
        MethodShape after = fresh.shape();
        Pair pair;
        if (callsMoved || edited(before, after) || (code.wasRecounted(fresh) && !published.equals(fresh))) {
            pair = new Pair(published, fresh);
            pair.take(Reason.EDITED);
        } else {
            MethodShape shape = before.name().equals(after.name()) ? before : before.withName(after.name());
            if (!partial && before.schema() != after.schema()) {
                // Only the names of its callees differ, and those are part of the schema.
                shape = after.withSites(
                        before.sites().stream().map(this::renamed).toList());
            }
            pair = new Pair(renamed(published, shape), fresh);
            if (!published.equals(pair.published)) {
                pair.take(Reason.RENAMED);
            }
        }
        pair.other = before.name().equals(after.name()) ? "" : before.name();
        return pair;
    }

    private boolean edited(MethodShape before, MethodShape after) {
        boolean sameSchema = before.schema() == after.schema();
        if (!partial && (before.valueCount() != after.valueCount() || !(sameSchema || callsRenamed(before, after)))) {
            return true;
        }
        if (before.blocks().equals(after.blocks()) || lines != null) {
            return false;
        }
        // Swapped arms leave the schema alone.
        Alignment alignment = Alignment.of(before, after);
        for (int i = 0; i < before.blocks().size(); i++) {
            int block = alignment.block(i);
            if (partial
                    ? block != Alignment.NONE
                            && after.blocks().get(block).offset()
                                    != before.blocks().get(i).offset()
                    : block != i) {
                return true;
            }
        }
        return false;
    }

    private boolean callsRenamed(MethodShape before, MethodShape after) {
        List<Call> calls = before.calls().stream()
                .map(call -> new Call(call.block(), pairing.nameInB(call.target()), 0))
                .toList();
        return !calls.equals(before.calls())
                && calls.equals(after.calls())
                && before.edges().equals(after.edges());
    }

    private Site renamed(Site site) {
        return new Site(
                site.kind(),
                site.key(),
                site.offset(),
                site.block(),
                site.line(),
                pairing.nameInB(site.target()),
                site.interfaceCall(),
                site.sampled());
    }

    @SuppressWarnings("ReferenceEquality") // Most records keep their very shape.
    private MethodProfile renamed(MethodProfile method, MethodShape shape) {
        if (shape == method.shape() && shape.sites().isEmpty()) {
            return method;
        }
        return method.map(layer -> Counts.of(
                shape, layer.values(), layer.sites().stream().map(pairing::inB).toList()));
    }
}
