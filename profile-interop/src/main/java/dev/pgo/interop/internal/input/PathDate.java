package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Header;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Dates a profile that stores no time by its file's name, or else by the nearest folder's that has a date. The file's
 * own time is never used: copying changes it.
 */
final class PathDate {
    // Year first, since other orders are ambiguous. A longer run of digits is a hash or an id, unless it goes on as a
    // time of day does.
    private static final Pattern DATE = Pattern.compile("(?<!\\d)((?:19|20)\\d\\d)"
            + "(?:([-_./])(\\d\\d?)\\2(\\d\\d?)|(\\d\\d)(\\d\\d)(?:[0-2]\\d(?:[0-5]\\d){1,2})?)(?!\\d)");

    private PathDate() {}

    /** Returns the header with the path's date, at midnight UTC. A name with several dates gives their span. */
    static Header dated(Header header, Path file) {
        for (Path path = file.toAbsolutePath().normalize();
                path != null && path.getNameCount() > 0;
                path = path.getParent()) {
            SortedSet<Instant> dates = datesEndingIn(path);
            if (!dates.isEmpty()) {
                return header.toBuilder().time(dates.first(), dates.last()).build();
            }
        }
        return header;
    }

    /** Finds the dates that end in a path's last name. One may start two folders up, as in 2026/03/02. */
    private static SortedSet<Instant> datesEndingIn(Path path) {
        int names = path.getNameCount();
        String text = path.subpath(Math.max(0, names - 3), names).toString().replace('\\', '/');
        SortedSet<Instant> dates = new TreeSet<>();
        boolean hasYear = text.contains("19") || text.contains("20");
        for (Matcher date = DATE.matcher(text); hasYear && date.find(); ) {
            int monthGroup = date.group(2) != null ? 3 : 5;
            int year = Integer.parseInt(date.group(1));
            int month = Integer.parseInt(date.group(monthGroup));
            int day = Integer.parseInt(date.group(monthGroup + 1));
            boolean real =
                    month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
            if (real && date.end() > text.lastIndexOf('/')) {
                dates.add(LocalDate.of(year, month, day).atStartOfDay().toInstant(ZoneOffset.UTC));
            }
        }
        return dates;
    }
}
