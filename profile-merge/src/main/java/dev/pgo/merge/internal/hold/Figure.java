package dev.pgo.merge.internal.hold;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.hold.Update;
import dev.pgo.merge.hold.Update.Reason;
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

    /** How far it moved against the method's hottest counter or the whole site; 1 for a figure that is no share. */
    final double swing;

    final History history = new History();

    private final int counter;
    private final @Nullable Site site;
    private final String value;
    private final double publishedBase;
    private final double freshBase;

    private Figure(int counter, @Nullable Site site, String value, Reading before, Reading after, double peak) {
        this.counter = counter;
        this.site = site;
        this.value = value;
        published = read(before);
        fresh = read(after);
        publishedBase = base(before);
        freshBase = base(after);
        double gap = Math.abs(published - fresh);
        if (isReservoir()) {
            weight = Math.max(published, fresh) * peak * Math.max(before.total, after.total);
        } else {
            weight = Math.max(published * publishedBase, fresh * freshBase);
        }
        swing = !isShare() ? 1 : site == null ? gap / peak : gap;
    }

    static Figure ofMethod(Reading before, Reading after) {
        return new Figure(NONE, null, "", before, after, 1);
    }

    /** Takes the share of the method's hottest counter as the peak. */
    static Figure ofCounter(int index, Reading before, Reading after, double peak) {
        return new Figure(index, null, "", before, after, peak);
    }

    static Figure ofValue(Site site, String value, Reading before, Reading after, double peak) {
        return new Figure(NONE, site, value, before, after, peak);
    }

    /** Returns this figure in one record, or NaN where its base is zero. */
    double read(Reading record) {
        if (site != null) {
            return record.count(site, value) * (site.sampled() ? 1 : record.scale) / base(record);
        }
        return counter == NONE ? record.total : record.value(counter) / record.total;
    }

    boolean isShare() {
        return site == null ? counter != NONE : site.kind() != SiteKind.CALL;
    }

    /** Returns the factor between the two sides, which is infinite where only one is zero. */
    double ratio() {
        return published == fresh ? 1 : Math.max(published, fresh) / Math.min(published, fresh);
    }

    /**
     * Returns the gap in standard errors of counting, given what one event is worth on each side. The square root of a
     * Poisson count has a standard error of a half, whatever its size.
     */
    double surprise(double publishedEvent, double freshEvent) {
        double variance = isReservoir()
                ? 1 / publishedBase + 1 / freshBase
                : publishedEvent / publishedBase + freshEvent / freshBase;
        return 2 * Math.abs(Math.sqrt(published) - Math.sqrt(fresh)) / Math.sqrt(variance);
    }

    Reason reason() {
        return site != null ? Reason.SITES : counter == NONE ? Reason.COUNTS : Reason.BRANCHES;
    }

    Update.Move move(MethodShape shape, double noise) {
        if (site != null) {
            return new Update.Move(site.offset(), site.line(), value, isShare(), published, fresh, noise);
        }
        if (counter != NONE && shape.blocksCounted() && counter < shape.counterCount()) {
            Block block = shape.blocks().get(counter);
            return new Update.Move(block.offset(), block.line(), "", true, published, fresh, noise);
        }
        return new Update.Move(NONE, 0, "", isShare(), published, fresh, noise);
    }

    /** Such a site keeps a few observations, however often it ran. */
    private boolean isReservoir() {
        return site != null && site.sampled();
    }

    private double base(Reading record) {
        if (!isShare()) {
            return 1;
        }
        return site == null
                ? record.total
                : Unsigned.toDouble(record.seen(site).total()) * (site.sampled() ? 1 : record.scale);
    }
}
