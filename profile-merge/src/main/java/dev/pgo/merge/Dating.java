package dev.pgo.merge;

import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Header;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Where a profile stands in the calendar. Counts cannot be split by day, so each profile belongs to one.
 *
 * @param time what it is dated by
 * @param firstDay before {@link #day()} if it spans several days
 */
record Dating(Instant time, LocalDate firstDay) {
    /**
     * A run is dated by its start, so that a nightly job keeps its day when it passes midnight; one of a day or longer
     * by its end; and a merge by its newest input. Returns null if the header has no time.
     */
    static @Nullable Dating of(Header header) {
        Instant start = header.start();
        Instant end = header.end();
        if (start == null || end == null) {
            return null;
        }
        Instant newest = null;
        for (Header.Input input : header.inputs()) {
            Instant time = input.time();
            if (time != null && (newest == null || time.isAfter(newest))) {
                newest = time;
            }
        }
        // An input's time lies outside the span when the merge has been dated anew.
        if (newest == null || newest.isBefore(start) || newest.isAfter(end)) {
            newest = Duration.between(start, end).toDays() < 1 ? start : end;
        }
        return new Dating(newest, Times.day(start));
    }

    LocalDate day() {
        return Times.day(time);
    }
}
