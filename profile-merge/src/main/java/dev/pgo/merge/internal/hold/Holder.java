package dev.pgo.merge.internal.hold;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.programs.LiveCode;
import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Reason;
import dev.pgo.merge.internal.Rounding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one held profile. It applies the rules in the order in which {@code docs/holding.md} gives them. */
public final class Holder {
    /** The held profile, which is the very published one if nothing changed, and its account. */
    public record Result(Profile profile, HoldAccount account) {}

    private final Profile published;
    private final Profile fresh;
    private final List<Pair> pairs;
    private final Figures figures;
    private final boolean replaced;
    private final double publishedTotal;
    private final double freshTotal;
    private final Moves moves;

    private Holder(Profile given, Profile blend, Background background, double tolerance) {
        boolean samePhases = phases(given).equals(phases(blend));
        published = samePhases ? given : withoutPhases(given);
        fresh = withoutGone(samePhases ? blend : withoutPhases(blend), background.code());
        publishedTotal = Math.max(1, published.total());
        freshTotal = Math.max(1, fresh.total());
        pairs = Edits.of(published, fresh, background.code());
        figures = new Figures(pairs, published, fresh, background.observations(), tolerance);
        new AddedAndDeleted(pairs, published, fresh, figures.newest, background).mark();
        moves = new Moves(pairs, figures, published, fresh, background.observations());
        double size = figures.scale * unit(fresh) / unit(published);
        replaced = (size < Thresholds.THIN * (1 - 1e-6) && !isSizeOfEveryDay(background.observations()))
                || published.total() == 0
                || (background.smallerAccepted() && size > 1 / Thresholds.THIN);
    }

    /** Holds a published profile against a fresh one of the same toolchain. */
    public static Result hold(ProfileSource source, Profile fresh, Background background, double tolerance) {
        Profile published = source.read();
        List<String> damaged = Unreachable.in(published);
        Holder holder = new Holder(Unreachable.without(published), fresh, background, tolerance);
        holder.decide(Set.copyOf(damaged));
        List<Update> updates = holder.updates(pair -> pair.reason() == null ? null : holder.update(pair));
        Set<String> taken = updates.stream().map(Update::name).collect(Collectors.toSet());
        // These keep their records, but the file cannot stay as it is.
        damaged.stream()
                .filter(name -> !taken.contains(name))
                .forEach(name -> updates.add(new Update(name, Reason.REPLACED, 0, 0, "", null)));
        updates.addAll(changedChecks(published, fresh, taken));
        Profile result = updates.isEmpty() ? published : holder.assemble();
        ProfileDiff before = ProfileDiff.of(source, ProfileSource.of("fresh", fresh));
        List<Pair> held = holder.pairs.stream()
                .filter(pair -> pair.published != null && pair.isHeld())
                .toList();
        List<Pair> unseen = held.stream()
                .filter(pair -> pair.isKept()
                        || background.code().isInAbsentProgram(pair.before().shape()))
                .toList();
        return new Result(
                result,
                new HoldAccount(
                        source.name(),
                        held.size(),
                        updates,
                        holder.updates(holder::waiting),
                        new HoldAccount.Unseen(
                                unseen.size(),
                                unseen.stream()
                                        .mapToDouble(holder::publishedShare)
                                        .sum()),
                        (updates.isEmpty() ? before : ProfileDiff.of(result, fresh)).alignedOverlap(),
                        before,
                        holder.figures.scale,
                        new HoldAccount.Noise(
                                holder.figures.observed,
                                background.observations().daily(),
                                holder.moves.typicalSpread()),
                        tolerance,
                        false));
    }

    /** Returns the count that one sample, or one execution in one run, stands for where a profile's scale is free. */
    public static double unit(Profile profile) {
        Header header = profile.header();
        return header.toolchain().has(Trait.WHOLE_MULTIPLES) ? Math.max(1, header.runsWorth()) : Scale.event(profile);
    }

    /**
     * Returns whether most methods have about their published counts on each day of the window. One runaway loop raises
     * a blend's total, and with it every count, but does not make the published profile thin.
     */
    private boolean isSizeOfEveryDay(Observations observations) {
        if (!observations.daily() || fresh.header().toolchain().sampled() || unit(published) != unit(fresh)) {
            return false;
        }
        Map<String, Double> totals = published.methods().stream()
                .collect(Collectors.toMap(
                        MethodProfile::name, method -> method.counts().total(), Double::sum));
        return observations.all().stream()
                .filter(Observations.Observation::inFresh)
                .allMatch(day -> {
                    List<MethodProfile> ran = day.profile().get().methods().stream()
                            .filter(method -> method.counts().total() > 0)
                            .toList();
                    long grown = ran.stream()
                            .filter(method -> method.counts().total() * Math.sqrt(Thresholds.THIN)
                                    > totals.getOrDefault(method.name(), 0.0))
                            .count();
                    return 2 * grown < ran.size();
                });
    }

    private void decide(Set<String> damaged) {
        for (Pair pair : pairs) {
            if ((replaced && !Objects.equals(pair.published, pair.fresh))
                    || damaged.contains(pair.shape().name())) {
                pair.take(Reason.REPLACED);
            }
        }
        moves.take();
        takeChangedMarkers();
        Neighbours.drawAlong(pairs, published, fresh, moves, figures.scale);
        if (fresh.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)) {
            AddedAndDeleted.completeClasses(pairs);
        }
    }

    /** LLVM's markers stand in for counts. A marker's key is its kind, a hash and the function's name. */
    private void takeChangedMarkers() {
        Set<String> before = published.header().facts().table(Facts.MARKERS).keySet();
        Set<String> after = fresh.header().facts().table(Facts.MARKERS).keySet();
        Set<String> changed = Stream.concat(before.stream(), after.stream())
                .filter(key -> before.contains(key) != after.contains(key))
                .map(key -> key.substring(key.indexOf(' ', key.indexOf(' ') + 1) + 1))
                .collect(Collectors.toSet());
        for (Pair pair : pairs) {
            if (pair.fresh != null && changed.contains(pair.fresh.name())) {
                pair.take(Reason.MARKER);
            }
        }
    }

    /** What a compiler checks beside the schema is published even where the counts stay. */
    private static List<Update> changedChecks(Profile published, Profile fresh, Set<String> taken) {
        Map<String, String> before = published.header().facts().table(Facts.CHECKED);
        return fresh.header().facts().table(Facts.CHECKED).entrySet().stream()
                .filter(now ->
                        !before.getOrDefault(now.getKey(), now.getValue()).equals(now.getValue())
                                && !taken.contains(now.getKey()))
                .map(now -> new Update(now.getKey(), Reason.RELOCATED, 0, 0, "", null))
                .toList();
    }

    private List<Update> updates(Function<Pair, @Nullable Update> ofPair) {
        List<Update> updates = new ArrayList<>();
        for (Pair pair : pairs) {
            Update update = ofPair.apply(pair);
            if (update != null) {
                updates.add(update);
            }
        }
        updates.sort(Comparator.comparingDouble(update -> -Math.max(update.publishedShare(), update.freshShare())));
        return updates;
    }

    private Update update(Pair pair) {
        return update(pair, Objects.requireNonNull(pair.reason()), pair.move());
    }

    private @Nullable Update waiting(Pair pair) {
        return pair.waiting == null || !pair.isHeld() ? null : update(pair, pair.waiting.reason(), pair.waiting.move());
    }

    private Update update(Pair pair, Reason reason, Update.@Nullable Move move) {
        double freshShare = reason == Reason.DELETED ? 0 : pair.totalAfter / freshTotal;
        return new Update(pair.shape().name(), reason, publishedShare(pair), freshShare, pair.other, move);
    }

    private double publishedShare(Pair pair) {
        return pair.totalBefore / publishedTotal;
    }

    private Profile assemble() {
        Header header = fresh.header();
        List<MethodProfile> taken = pairs.stream()
                .filter(pair -> !pair.isHeld())
                .map(Pair::after)
                .map(MethodProfile::new)
                .toList();
        // A profile that is replaced must not set the scale.
        double lift = replaced ? 1 / figures.scale : Rounding.lift(header.toolchain(), taken, figures.scale);
        // Fresh methods come first, so they win a name that a method which is gone once had.
        Set<MethodProfile> methods = new TreeSet<>();
        for (Pair pair : pairs) {
            MethodProfile method = record(pair, lift);
            if (method != null) {
                methods.add(method);
            }
        }
        Header.Builder held = header.toBuilder()
                .recipe(header.recipe() + ", held")
                .scaledRuns(header.runsWorth() * figures.scale * lift)
                .facts(header.facts().over(published.header().facts().ofRecords()));
        return Profile.of(held.build(), methods, fresh.skipped());
    }

    private @Nullable MethodProfile record(Pair pair, double lift) {
        if (replaced && pair.fresh != null && pair.reason() != Reason.DELETED && !pair.isKept()) {
            return pair.fresh;
        }
        if (pair.isHeld()) {
            return pair.published == null ? null : pair.published.scaled(lift);
        }
        if (pair.reason() == Reason.DELETED) {
            return null;
        }
        if (pair.fresh != null) {
            return pair.fresh.scaled(factor(pair) * lift);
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
        double scale = figures.scale;
        double before = Unsigned.toDouble(pair.before().entries());
        double after = Unsigned.toDouble(pair.after().entries());
        // Sampled entries are too few to scale a whole method by.
        if (before > 0 && after > 0 && !fresh.header().toolchain().sampled()) {
            return moves.differ(pair, before, after * scale) ? scale : before / after;
        }
        double same = pair.totalBefore / pair.totalAfter;
        if (pair.reason() != Reason.EDITED || !(same > 0 && Double.isFinite(same))) {
            return scale;
        }
        double slack = 1 + moves.typicalSpread();
        return Math.max(scale / slack, Math.min(scale * slack, same));
    }

    /** A blend keeps a deleted method for as long as an older day in its window has it. */
    private static Profile withoutGone(Profile fresh, LiveCode code) {
        return code.isUnchanged() || !fresh.header().toolchain().listsAllCode()
                ? fresh
                : fresh.filter(method -> code.of(method.shape()) != LiveCode.State.GONE);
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
