package dev.pgo.merge.internal.hold;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Reason;
import org.jspecify.annotations.Nullable;

/**
 * One number that describes a method: how much it ran, a counter's share of it, a value's share of a site, or the
 * weight of a sampled call. Each is a count over a base, and the base of the first and the last is 1.
 */
final class Figure {
    /** The index of a figure that is no counter. */
    private static final int NONE = -1;

    final double published;
    final double fresh;

    /** The counts at stake, on the side that has more. */
    final double weight;

    final History history;

    private final int counter;
    private final @Nullable Site site;
    private final String value;
    private final double publishedBase;
    private final double freshBase;
    private final double peak;

    private Figure(
            int counter, @Nullable Site site, String value, ScaledRecord before, ScaledRecord after, double peak) {
        this.counter = counter;
        this.site = site;
        this.value = value;
        published = read(before);
        fresh = read(after);
        publishedBase = base(before);
        freshBase = base(after);
        this.peak = peak;
        history = new History(published, fresh);
        if (isReservoir()) {
            weight = Math.max(published, fresh) * peak * Math.max(before.total, after.total);
        } else {
            weight = Math.max(published * publishedBase, fresh * freshBase);
        }
    }

    static Figure ofMethod(ScaledRecord before, ScaledRecord after) {
        return new Figure(NONE, null, "", before, after, 1);
    }

    /** Takes the share of the method's hottest counter as the peak. */
    static Figure ofCounter(int index, ScaledRecord before, ScaledRecord after, double peak) {
        return new Figure(index, null, "", before, after, peak);
    }

    static Figure ofValue(Site site, String value, ScaledRecord before, ScaledRecord after, double peak) {
        return new Figure(NONE, site, value, before, after, peak);
    }

    /** Returns this figure in one record, or NaN where its base is zero. */
    double read(ScaledRecord record) {
        if (site != null) {
            return record.count(site, value) * (site.sampled() ? 1 : record.scale) / base(record);
        }
        return counter == NONE ? record.total : record.value(counter) / record.total;
    }

    boolean isShare() {
        return site == null ? counter != NONE : site.kind() != SiteKind.CALL;
    }

    /** Returns the factor between the published figure and another value, which is infinite where only one is zero. */
    double ratio(double other) {
        return published == other ? 1 : Math.max(published, other) / Math.min(published, other);
    }

    /** Returns how far a value is off, against the hottest counter or the whole site; 1 for a figure that is no share. */
    double swing(double other) {
        return !isShare() ? 1 : Math.abs(published - other) / (site == null ? peak : 1);
    }

    /** Returns the counts behind an amount of this figure. Those of a site are counted by its block already. */
    double counts(double amount) {
        return site != null ? 0 : amount * freshBase;
    }

    /** Returns the counts that moved. */
    double stake() {
        return weight * (1 - 1 / ratio(fresh));
    }

    /**
     * Returns the gap in standard errors of counting, given what one event is worth on each side. The square root of a
     * Poisson count has a standard error of a half, whatever its size.
     */
    double surprise(double other, double publishedEvent, double freshEvent) {
        double variance = isReservoir()
                ? 1 / publishedBase + 1 / freshBase
                : publishedEvent / publishedBase + freshEvent / freshBase;
        return 2 * Math.abs(Math.sqrt(published) - Math.sqrt(other)) / Math.sqrt(variance);
    }

    /** Describes its move to a value. */
    Pair.Moved update(Pair pair, double to, double noise) {
        MethodShape shape = pair.shape();
        if (site != null) {
            return moved(Reason.SITES, site.offset(), site.line(), place(shape, site.block()), to, noise);
        }
        if (counter == NONE || !shape.blocksCounted() || counter >= shape.counterCount()) {
            return moved(counter == NONE ? Reason.COUNTS : Reason.BRANCHES, NONE, 0, null, to, noise);
        }
        Block block = shape.blocks().get(counter);
        int line = shape.code() == null
                ? block.line()
                : shape.code().blockOf(counter).line();
        return moved(Reason.BRANCHES, block.offset(), line, place(shape, counter), to, noise);
    }

    private static @Nullable Place place(MethodShape shape, int block) {
        return Places.in(shape) && block < shape.blocks().size() ? Places.of(shape, block) : null;
    }

    private Pair.Moved moved(Reason reason, int offset, int line, @Nullable Place place, double to, double noise) {
        return new Pair.Moved(
                reason,
                new Update.Move(
                        offset,
                        line,
                        place,
                        value,
                        isShare(),
                        published,
                        to,
                        noise,
                        history.inFresh(),
                        history.agreeing(fresh > published)));
    }

    /** Such a site keeps a few observations, however often it ran. */
    private boolean isReservoir() {
        return site != null && site.sampled();
    }

    private double base(ScaledRecord record) {
        if (!isShare()) {
            return 1;
        }
        return site == null
                ? record.total
                : Unsigned.toDouble(record.seen(site).total()) * (site.sampled() ? 1 : record.scale);
    }
}
