package dev.pgo.format.internal.plumbing;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads the times that users type. */
public final class Times {
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-M-d['T'")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[' '][XXX][XX][X]]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /**
     * Reads an ISO date or instant. Without an offset it is UTC. A space may stand for the {@code T}, slashes for the
     * dashes, and case is ignored. Dates that do not start with the year are ambiguous and refused.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Instant parse(String text) {
        String iso = text.strip()
                .toUpperCase(Locale.ROOT)
                .replace('/', '-')
                .replaceFirst(" +", "T")
                .replaceFirst(" ?UTC$", "Z");
        try {
            return OffsetDateTime.parse(iso, ISO).toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not an ISO date or instant. Write year, month and day, as in 2026-03-01 or"
                            + " 2026-03-01T10:00:00Z.",
                    e);
        }
    }

    /** Returns the UTC calendar day of an instant. */
    public static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
