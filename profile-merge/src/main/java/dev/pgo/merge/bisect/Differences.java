package dev.pgo.merge.bisect;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.Flows;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.bisect.BisectResult.Difference.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what differs inside a method between GOOD and BAD. */
final class Differences {
    private Differences() {}

    private record Key(
            long schema, Kind kind, int index, @Nullable SiteKind site, String value) {}

    /** Returns the differences between the records of one name, largest first. */
    static List<Difference> between(List<MethodProfile> good, List<MethodProfile> bad) {
        Map<Key, Difference> found = new LinkedHashMap<>();
        List<MethodProfile> before = widened(good, bad);
        List<MethodProfile> after = widened(bad, good);
        after.forEach(method -> add(method, before, false, found));
        before.forEach(method -> add(method, after, true, found));
        List<Difference> differences = new ArrayList<>(found.values());
        for (MethodProfile method : after) {
            withCode(method, before)
                    .ifPresent(other -> differences.addAll(BranchShifts.between(other.counts(), method.counts())));
        }
        differences.removeIf(
                each -> each.size() == 0 && each.kind() != Kind.ONLY_IN_GOOD && each.kind() != Kind.ONLY_IN_BAD);
        differences.sort(Comparator.comparingDouble(each -> -each.size()));
        return differences;
    }

    /** Returns the other record of a schema, if either of the two has its code. */
    private static Optional<MethodProfile> withCode(MethodProfile method, List<MethodProfile> others) {
        return others.stream()
                .filter(other -> Aligner.sameSchema(method.shape(), other.shape())
                        && Flows.haveCode(method.shape(), other.shape()))
                .findFirst();
    }

    private static List<MethodProfile> widened(List<MethodProfile> own, List<MethodProfile> others) {
        return others.isEmpty()
                ? own
                : own.stream()
                        .map(method -> Places.widened(method, others.get(0).shape()))
                        .toList();
    }

    private static void add(
            MethodProfile method, List<MethodProfile> others, boolean inGood, Map<Key, Difference> into) {
        MethodShape shape = method.shape();
        Counts counts = method.counts();
        Tally tally = (kind, index, site, place, value, line, count) -> into.merge(
                new Key(shape.schema(), kind, index, site, value),
                new Difference(
                        kind,
                        place,
                        site,
                        value,
                        shape.source(),
                        line,
                        Places.in(shape) ? Places.of(shape, place) : null,
                        inGood ? count : 0,
                        inGood ? 0 : count,
                        null),
                (bad, good) -> new Difference(
                        kind,
                        bad.place(),
                        site,
                        value,
                        bad.source(),
                        bad.line(),
                        bad.sampledAt(),
                        good.good(),
                        bad.bad(),
                        null));
        if (others.stream().noneMatch(other -> other.shape().schema() == shape.schema())) {
            tally.add(inGood ? Kind.ONLY_IN_GOOD : Kind.ONLY_IN_BAD, 0, null, 0, "", shape.line(), counts.total());
            // A sampled profile has a record only for what it saw, and the calls are all that there is to it.
            if (!others.isEmpty()) {
                return;
            }
        } else if (withCode(method, others).isEmpty()) {
            for (int i = 0; i < shape.counterCount(); i++) {
                int line = shape.blocksCounted() ? shape.blocks().get(i).line() : 0;
                tally.add(Kind.COUNTER, i, null, i, "", line, Unsigned.toDouble(counts.counter(i)));
            }
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            boolean hidden = site.kind() == SiteKind.OPAQUE || site.kind() == SiteKind.BODY;
            for (Histogram.Value value : (hidden ? Histogram.EMPTY : counts.site(i)).values()) {
                tally.add(
                        Kind.SITE,
                        site.key(),
                        site.kind(),
                        site.offset(),
                        value.name(),
                        site.line(),
                        Unsigned.toDouble(value.count()));
            }
        }
    }

    private interface Tally {
        void add(Kind kind, int index, @Nullable SiteKind site, int place, String value, int line, double count);
    }
}
