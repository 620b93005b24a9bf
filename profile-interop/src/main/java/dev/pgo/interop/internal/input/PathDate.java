package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Header;
import java.io.File;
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

    /** Returns whether a date ends in a folder's own name. */
    static boolean endsInDate(Path folder) {
        String path = folder.toString().replace(File.separatorChar, '/');
        return DATE.matcher(path).results().anyMatch(date -> date.end() > path.lastIndexOf('/'));
    }

    /** Returns the header with the path's date, at midnight UTC. A name with several dates gives their span. */
    static Header dated(Header header, Path file) {
        String path = file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
        if (!path.contains("19") && !path.contains("20")) {
            return header;
        }
        SortedSet<Instant> dates = new TreeSet<>();
        // A date belongs to the name in which it ends. It may start two folders up, as in 2026/03/02.
        int nameStart = -1;
        for (Matcher date = DATE.matcher(path); date.find(); ) {
            int monthGroup = date.group(2) != null ? 3 : 5;
            int year = Integer.parseInt(date.group(1));
            int month = Integer.parseInt(date.group(monthGroup));
            int day = Integer.parseInt(date.group(monthGroup + 1));
            if (month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day)) {
                int start = path.lastIndexOf('/', date.end() - 1);
                if (start != nameStart) {
                    nameStart = start;
                    dates.clear();
                }
                dates.add(LocalDate.of(year, month, day).atStartOfDay().toInstant(ZoneOffset.UTC));
            }
        }
        return dates.isEmpty()
                ? header
                : header.toBuilder().time(dates.first(), dates.last()).build();
    }
}
