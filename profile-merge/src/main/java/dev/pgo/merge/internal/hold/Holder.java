package dev.pgo.merge.internal.hold;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.Update;
import dev.pgo.merge.hold.Update.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one held profile: it pairs the records, has them judged, and puts the result together. */
public final class Holder {
    /** The held profile, which is the very published one if nothing changed, and its account. */
    public record Result(Profile profile, HoldAccount account) {}

    private static final String MARKERS = "llvm.markers";

    private final Profile published;
    private final Profile fresh;
    private final List<Pair> pairs;
    private final Judge judge;

    private Holder(Profile published, Profile fresh, double tolerance) {
        boolean samePhases = phases(published).equals(phases(fresh));
        this.published = samePhases ? published : withoutPhases(published);
        this.fresh = samePhases ? fresh : withoutPhases(fresh);
        pairs = Pairs.of(this.published, this.fresh);
        judge = new Judge(pairs, this.published, this.fresh, tolerance);
    }

    /** Holds a published profile against a fresh one of the same toolchain. */
    public static Result hold(
            String name, Profile published, Profile fresh, Observations observations, double tolerance) {
        Holder holder = new Holder(published, fresh, tolerance);
        int observed = holder.decide(observations);
        List<Update> updates = holder.updates();
        Profile result = updates.isEmpty() ? published : holder.assemble();
        ProfileDiff before = ProfileDiff.of(ProfileSource.of(name, published), ProfileSource.of("fresh", fresh));
        return new Result(
                result,
                new HoldAccount(
                        name,
                        (int) holder.pairs.stream()
                                .filter(pair -> pair.published != null && pair.isHeld())
                                .count(),
                        updates,
                        (updates.isEmpty() ? before : ProfileDiff.of(result, fresh)).alignedOverlap(),
                        before,
                        holder.judge.scale,
                        new HoldAccount.Noise(observed, observations.daily(), holder.judge.typicalSpread()),
                        tolerance));
    }

    /** Returns how many observations there were. */
    private int decide(Observations observations) {
        int observed = 0;
        int resizes = 0;
        Profile last = null;
        int all = observations.profiles().size();
        for (int i = 0; i < all; i++) {
            Optional<Profile> profile = observations.profiles().get(i).get();
            if (profile.isPresent()) {
                judge.observe(profile.get(), i >= all - observations.inFresh());
                observed++;
                resizes += last != null
                                && last.methods().size()
                                        != profile.get().methods().size()
                        ? 1
                        : 0;
                last = profile.get();
            }
        }
        new Presence(pairs, observations.daily() && last != null ? last : fresh).mark(published, fresh, resizes >= 2);
        judge.decide(observations.daily());
        takeChangedMarkers();
        Neighbours.drawAlong(pairs, published, fresh, judge);
        if (fresh.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)) {
            Presence.completeClasses(pairs);
        }
        return observed;
    }

    /** LLVM's markers stand in for counts. A marker's key is its kind, a hash and the function's name. */
    private void takeChangedMarkers() {
        Set<String> before = published.header().facts().table(MARKERS).keySet();
        Set<String> after = fresh.header().facts().table(MARKERS).keySet();
        Set<String> changed = Stream.concat(before.stream(), after.stream())
                .filter(key -> before.contains(key) != after.contains(key))
                .map(key -> key.substring(key.indexOf(' ', key.indexOf(' ') + 1) + 1))
                .collect(Collectors.toSet());
        for (Pair pair : pairs) {
            if (pair.reason == null && pair.fresh != null && changed.contains(pair.fresh.name())) {
                pair.reason = Reason.MARKER;
            }
        }
    }

    private List<Update> updates() {
        double publishedTotal = Math.max(1, published.total());
        double freshTotal = Math.max(1, fresh.total());
        List<Update> updates = new ArrayList<>();
        for (Pair pair : pairs) {
            if (pair.reason != null) {
                updates.add(new Update(
                        pair.shape().name(),
                        pair.reason,
                        pair.before().total() / publishedTotal,
                        pair.reason == Reason.DELETED ? 0 : pair.after().total() / freshTotal,
                        pair.other,
                        pair.move));
            }
        }
        updates.sort(Comparator.comparingDouble(update -> -Math.max(update.publishedShare(), update.freshShare())));
        return updates;
    }

    private Profile assemble() {
        // Fresh methods come first, so they win a name that a method which is gone once had.
        Set<MethodProfile> methods = new TreeSet<>();
        for (Pair pair : pairs) {
            MethodProfile method = record(pair);
            if (method != null) {
                methods.add(method);
            }
        }
        Header header = fresh.header();
        // Old markers would never go, and the ids of old builds would pile up.
        Facts facts = published.header().facts().with(MARKERS, Map.of()).with("llvm.binary-ids", Map.of());
        for (var table : header.facts().tables().entrySet()) {
            Map<String, String> united = new HashMap<>(facts.table(table.getKey()));
            united.putAll(table.getValue());
            facts = facts.with(table.getKey(), united);
        }
        Header.Builder held = header.toBuilder()
                .recipe(header.recipe() + ", held")
                .scaledRuns(header.runsWorth() * judge.scale)
                .facts(facts);
        return Profile.of(held.build(), methods, fresh.skipped());
    }

    private @Nullable MethodProfile record(Pair pair) {
        if (pair.isHeld()) {
            return pair.published;
        }
        if (pair.reason == Reason.DELETED) {
            return null;
        }
        if (pair.fresh != null) {
            return pair.fresh.scaled(factor(pair));
        }
        // It has stopped running. A class stays listed whole; elsewhere no record is how a profile says so.
        return fresh.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)
                ? new MethodProfile(Collections.nCopies(fresh.header().layerCount(), pair.after()))
                : null;
    }

    /**
     * A method that is entered as often as before keeps exactly the entries that its held callers account for. Where
     * entries are unknown, an edited one comes as near to its published total as a day's noise allows: LLVM takes its
     * limit for hot code from the total, and a limit that moves changes functions that nobody touched.
     */
    private double factor(Pair pair) {
        double before = Unsigned.toDouble(pair.before().entries());
        double after = Unsigned.toDouble(pair.after().entries());
        if (before > 0 && after > 0) {
            return judge.differ(pair, before, after * judge.scale) ? judge.scale : before / after;
        }
        double same = pair.before().total() / pair.after().total();
        if (pair.reason != Reason.EDITED || !(same > 0 && Double.isFinite(same))) {
            return judge.scale;
        }
        double slack = 1 + judge.typicalSpread();
        return Math.max(judge.scale / slack, Math.min(judge.scale * slack, same));
    }

    private static List<String> phases(Profile profile) {
        return profile.header().phases().stream().map(Header.Phase::name).toList();
    }

    private static Profile withoutPhases(Profile profile) {
        return Profile.of(
                profile.header().toBuilder().phases(List.of()).build(),
                profile.methods().stream()
                        .map(method -> new MethodProfile(method.counts()))
                        .toList(),
                profile.skipped());
    }
}
