package dev.pgo.merge.internal.hold;

import dev.pgo.format.model.Profile;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * The profiles whose spread is the noise. Each is read once, and only the last is kept.
 *
 * @param all oldest first
 * @param daily whether each is a day. If not, they are groups of one day's inputs
 * @param progress is told how many of them a pass has done
 */
public record Observations(List<Observation> all, boolean daily, IntConsumer progress) {
    /**
     * One day, or one group of inputs.
     *
     * @param inFresh whether the fresh profile is made of it, among others
     */
    public record Observation(LocalDate day, boolean inFresh, Supplier<Profile> profile) {}

    /** Returns whether so many days and profiles have come since a day that even a weekly job would have run again. */
    public boolean isLongAgo(LocalDate day) {
        return isLongAgo(
                day, (int) all.stream().filter(later -> later.day.isAfter(day)).count());
    }

    boolean isLongAgo(LocalDate day, int profilesSince) {
        return daily
                && profilesSince >= Thresholds.LAPSE_PROFILES
                && !day.plusDays(Thresholds.LAPSE_DAYS).isAfter(all.get(all.size() - 1).day);
    }
}
