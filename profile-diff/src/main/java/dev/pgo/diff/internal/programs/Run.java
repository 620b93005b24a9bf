package dev.pgo.diff.internal.programs;

import dev.pgo.format.internal.plumbing.Times;
import java.time.Instant;
import java.time.LocalDate;

/** What a profile lists, and when it was made. */
public record Run(Listing listing, Instant time) {
    LocalDate day() {
        return Times.day(time);
    }
}
