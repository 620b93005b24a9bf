package dev.pgo.merge.internal.hold;

import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.CallLines;
import dev.pgo.diff.match.Pairing;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.merge.hold.Update.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs the published records with the fresh ones, and marks those whose code or name changed. */
final class Pairs {
    private final Pairing pairing;
    // A GraalVM record lists only the branches that ran, so its schema also changes without an edit.
    private final boolean partial;
    private final @Nullable CallLines lines;

    private Pairs(Profile published, Profile fresh) {
        pairing = Pairing.of(shapes(published), shapes(fresh));
        partial = fresh.header().toolchain().has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN);
        lines = fresh.header().toolchain().sampled() ? CallLines.of(published, fresh, pairing) : null;
    }

    /** Returns the fresh methods in order, and then those that only the published profile has. */
    static List<Pair> of(Profile published, Profile fresh) {
        return new Pairs(published, fresh).pair(published.methods(), fresh.methods());
    }

    static List<MethodShape> shapes(Profile profile) {
        return profile.methods().stream().map(MethodProfile::shape).toList();
    }

    private List<Pair> pair(List<MethodProfile> published, List<MethodProfile> fresh) {
        List<Pair> pairs = new ArrayList<>();
        BitSet paired = new BitSet();
        Set<String> editedFiles = lines == null ? Set.of() : filesWithMovedFunctions(published, fresh);
        for (int i = 0; i < fresh.size(); i++) {
            MethodProfile method = fresh.get(i);
            int partner = method.shape().counterCount() > 0 ? pairing.inA(i) : withoutCounters(published, method);
            if (partner == Pairing.NONE) {
                Pair pair = new Pair(null, method);
                pair.reason = pairing.isReplacement(i) ? Reason.ADDED : null;
                pairs.add(pair);
            } else {
                paired.set(partner);
                pairs.add(both(published.get(partner), method, callsMoved(partner, method, editedFiles)));
            }
        }
        for (int i = paired.nextClearBit(0); i < published.size(); i = paired.nextClearBit(i + 1)) {
            MethodProfile method = published.get(i);
            Pair pair = new Pair(pairing.inB(method), null);
            pair.reason = pairing.isReplaced(i) ? Reason.DELETED : null;
            pairs.add(pair);
        }
        return pairs;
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
        if (callsMoved || edited(before, after)) {
            pair = new Pair(published, fresh);
            pair.reason = Reason.EDITED;
        } else {
            MethodShape shape = before.name().equals(after.name()) ? before : before.withName(after.name());
            if (!partial && before.schema() != after.schema()) {
                // Only the names of its callees differ, and those are part of the schema.
                shape = after.withSites(
                        before.sites().stream().map(this::renamed).toList());
            }
            pair = new Pair(renamed(published, shape), fresh);
            pair.reason = published.equals(pair.published) ? null : Reason.RENAMED;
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
                .map(call -> new Call(call.block(), pairing.nameInB(call.target())))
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
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : method.layers()) {
            List<Histogram> sites = layer.sites().stream().map(pairing::inB).toList();
            layers.add(Counts.of(shape, layer.values(), sites));
        }
        return new MethodProfile(layers);
    }
}
