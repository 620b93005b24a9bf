package dev.pgo.diff.stale;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.projection.Carrier;
import dev.pgo.diff.internal.projection.Projection;
import dev.pgo.diff.score.Status;
import dev.pgo.diff.stale.Staleness.Cause;
import dev.pgo.diff.stale.Staleness.Fate;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides the fate of each record of a profile in a newer build. {@link Carrier} works out the counts. */
final class StalenessAnalysis {
    /** Fewer methods than this say nothing of the build as a whole. */
    private static final int SEVERAL = 5;

    private static final String MAIN = "main";

    private final String profileName;
    private final Profile profile;
    private final BuildCode build;
    private final Pairing pairing;
    private final Carrier carrier;
    private final Set<String> builtNames = new HashSet<>();
    private final Set<String> builtUnits = new HashSet<>();
    private final Map<MethodShape, MethodProfile> result = new TreeMap<>();
    private final List<Staleness.Method> stale = new ArrayList<>();
    private final double total;

    StalenessAnalysis(String profileName, Profile given, BuildCode source) {
        this.profileName = profileName;
        profile = source.attachTo(profileName, given);
        total = profile.total();
        if (total == 0) {
            throw new ProfileException(
                    profileName + ": it has no counts to hold against " + source.name(),
                    "Give the profile of a run that did its work.");
        }
        build = source.fittedTo(profile);
        for (MethodShape shape : build.shapes()) {
            builtNames.add(shape.name());
            builtUnits.add(unit(shape));
        }
        pairing =
                Pairing.of(profile.methods().stream().map(MethodProfile::shape).toList(), build.shapes());
        carrier = new Carrier(profile, build.shapes(), pairing);
    }

    Staleness run() {
        List<MethodProfile> methods = profile.methods();
        for (int i = 0; i < methods.size(); i++) {
            MethodShape target = target(i);
            if (target != null
                    && !fitsAsItIs(methods.get(i), target)
                    && Projection.canInfer(methods.get(i).shape(), target)) {
                carrier.carry(methods.get(i), target);
            }
        }
        List<Staleness.Extracted> extracted = new ArrayList<>();
        for (Carrier.Extraction part : carrier.extract()) {
            put(part.record());
            extracted.add(new Staleness.Extracted(part.record().name(), part.from()));
        }
        for (int i = 0; i < methods.size(); i++) {
            settle(methods.get(i), target(i));
        }
        addVariants();
        forgetDeletedTargets();
        stale.sort(Comparator.comparingDouble(method -> -method.share()));
        extracted.sort(Comparator.comparing(Staleness.Extracted::name));
        int unknown = (int) build.shapes().stream()
                .filter(shape -> !result.containsKey(shape))
                .count();
        Header header = profile.header().toBuilder()
                .facts(build.facts().over(profile.header().facts()))
                .build();
        return new Staleness(
                profileName,
                build,
                stale,
                extracted,
                unknown,
                mismatch(),
                profile,
                Profile.of(header, result.values(), profile.skipped()));
    }

    private @Nullable MethodShape target(int method) {
        if (pairing.inB(method) == Pairing.NONE) {
            return null;
        }
        MethodShape shape = profile.methods().get(method).shape();
        MethodShape target = build.shapes().get(pairing.inB(method));
        // Every program has a main, and one from a source file that the build lacks is another program's.
        boolean foreign = shape.name().equals(MAIN)
                && shape.schema() != target.schema()
                && !shape.source().isEmpty()
                && !target.source().isEmpty()
                && !fileName(shape).equals(fileName(target))
                && isOutside(shape);
        return foreign ? null : target;
    }

    private static String fileName(MethodShape shape) {
        return shape.source().substring(shape.source().lastIndexOf('/') + 1);
    }

    /** Returns whether a record's counters mean the same in the build. An equal hash alone does not prove that. */
    private static boolean fitsAsItIs(MethodProfile method, MethodShape target) {
        Code before = method.shape().code();
        Code after = target.code();
        if (before == null || after == null) {
            return Aligner.sameSchema(method.shape(), target);
        }
        return Aligner.sameSchema(before.graph(), after.graph())
                && before.counters().equals(after.counters());
    }

    private void settle(MethodProfile method, @Nullable MethodShape target) {
        if (target == null) {
            boolean outside = isOutside(method.shape());
            if (outside) {
                result.putIfAbsent(method.shape(), method);
            }
            note(method, null, outside ? Fate.OUTSIDE_BUILD : Fate.DELETED, outside ? 0 : 1, 0);
        } else if (fitsAsItIs(method, target)) {
            MethodShape named = method.shape().withName(target.name());
            MethodShape shape = target.code() == null ? named : named.withCode(target.code());
            put(method.withShape(shape));
            note(method, target, Fate.CARRIED, 0, 0);
        } else if (method.counts().total() == 0) {
            // That it did not run is known, whatever its code was.
            put(method.map(layer -> Counts.zero(target)));
        } else if (!Projection.canInfer(method.shape(), target)) {
            note(method, target, Fate.NO_CODE, 1, 0);
        } else {
            Carrier.Carried carried = carrier.carried(target);
            if (carried.isRewritten()) {
                note(method, target, Fate.REWRITTEN, 1, 0);
            } else {
                put(carried.record());
                note(method, target, Fate.CARRIED, carried.lostShare(), carried.guessedCounts() / total);
            }
        }
    }

    /** An inline function can have another schema in each unit, and the compiler wants a record for each. */
    private void addVariants() {
        List<MethodShape> shapes = build.shapes();
        for (int j = 0; j < shapes.size(); j++) {
            MethodShape target = shapes.get(j);
            for (int next : new int[] {j - 1, j + 1}) {
                MethodProfile twin = next < 0 || next == shapes.size() ? null : result.get(shapes.get(next));
                if (twin != null
                        && !result.containsKey(target)
                        && twin.name().equals(target.name())
                        && !target.source().isEmpty()
                        && twin.shape().source().equals(target.source())
                        && twin.shape().line() == target.line()
                        && Projection.canInfer(twin.shape(), target)) {
                    result.put(target, twin.map(Projection.of(twin.shape(), target)::inferred));
                }
            }
        }
    }

    /** An indirect call's total stays, but a function that is gone cannot be its target. */
    private void forgetDeletedTargets() {
        Set<String> gone = new HashSet<>();
        stale.stream()
                .filter(method -> method.fate() == Fate.DELETED && !builtNames.contains(method.name()))
                .forEach(method -> gone.add(method.name()));
        if (!gone.isEmpty()) {
            result.replaceAll((shape, method) ->
                    method.map(layer -> layer.map(count -> count, (site, seen) -> seen.without(gone))));
        }
    }

    /** The targets of indirect calls follow their methods' new names. */
    private void put(MethodProfile method) {
        result.put(method.shape(), pairing.inB(method));
    }

    /** A missing record does harm and a needless one does none, so only what is known to be gone is dropped. */
    private boolean isOutside(MethodShape shape) {
        if (profile.header().toolchain().has(Trait.REFUSES_OTHER_SCHEMAS) && builtNames.contains(shape.name())) {
            return false;
        }
        return unit(shape).isEmpty() || !builtUnits.contains(unit(shape));
    }

    private String unit(MethodShape shape) {
        return profile.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)
                ? JvmName.assume(shape.name()).topLevel()
                : shape.source();
    }

    private void note(MethodProfile method, @Nullable MethodShape target, Fate fate, double lost, double guessed) {
        double share = method.counts().total() / total;
        boolean renamed = target != null && !target.name().equals(method.name());
        // GCC refuses the record of a function that has only moved to another line.
        String checked = build.facts().get(Facts.CHECKED, method.name());
        boolean moved =
                checked != null && !checked.equals(profile.header().facts().get(Facts.CHECKED, method.name()));
        if (share > 0 && (target == null || renamed || moved || !Aligner.sameSchema(method.shape(), target))) {
            MethodShape shown = target == null ? method.shape() : target;
            Status status = Status.ONLY_IN_A;
            if (target != null) {
                status = renamed
                        ? Status.RENAMED
                        : fitsAsItIs(method, target) && Aligner.sameSchema(method.shape(), target)
                                ? Status.MATCHED
                                : Status.SKEWED;
            }
            stale.add(new Staleness.Method(
                    method.name(),
                    shown.name(),
                    status,
                    fate,
                    shown.source(),
                    shown.line(),
                    share,
                    share * lost,
                    guessed));
        }
    }

    private Staleness.@Nullable Mismatch mismatch() {
        List<MethodProfile> methods = profile.methods();
        int paired = 0;
        int branching = 0;
        int skewed = 0;
        for (int i = 0; i < methods.size(); i++) {
            MethodShape target = target(i);
            // Any two programs have a main.
            if (target != null && !target.name().equals(MAIN)) {
                paired++;
                branching += target.counterCount() > 1 ? 1 : 0;
                skewed += target.counterCount() > 1
                                && target.schema() != methods.get(i).shape().schema()
                        ? 1
                        : 0;
            }
        }
        List<Staleness.Method> relabelled =
                stale.stream().filter(StalenessAnalysis::keptItsKey).toList();
        double staleShare = stale.stream().mapToDouble(Staleness.Method::share).sum();
        if (staleShare > 0.5
                && 10 * paired < Math.min(methods.size(), build.shapes().size()) - 1) {
            return example(Cause.OTHER_PROGRAM, stale);
        }
        if (!stale.isEmpty() && skewed >= SEVERAL && 2 * skewed > branching) {
            return example(Cause.OTHER_FLAGS, stale);
        }
        return 2 * relabelled.size() > stale.size() ? example(Cause.OTHER_NAMES, relabelled) : null;
    }

    private static boolean keptItsKey(Staleness.Method method) {
        MethodName name = MethodName.of(method.name());
        return method.status() == Status.RENAMED
                && !name.isNumbered()
                && name.key().equals(MethodName.of(method.newName()).key());
    }

    private static Staleness.Mismatch example(Cause cause, List<Staleness.Method> largestFirst) {
        return new Staleness.Mismatch(
                cause, largestFirst.get(0).name(), largestFirst.get(0).newName());
    }
}
