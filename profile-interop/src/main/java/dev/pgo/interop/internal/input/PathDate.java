package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Header;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FileNames;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates a profile that stores no time by the nearest name in its path that has a date. The working folder and those above
 * it are left out, since a CI job's workspace is often named for the day of the job. The file's own time is never used:
 * copying changes it.
 *
 * @param days several if the name has several
 * @param isWhole whether the name is nothing but a date, a time of day and an ending
 */
record PathDate(SortedSet<LocalDate> days, Path named, boolean isWhole) {
    // Year first, since other orders are ambiguous. A longer run of digits is a hash or an id, unless it goes on as a
    // time of day does.
    private static final Pattern DATE = Pattern.compile("(?<!\\d)((?:19|20)\\d\\d)"
            + "(?:([-_./])(\\d\\d?)\\2(\\d\\d?)|(\\d\\d)(\\d\\d)(?:[0-2]\\d(?:[0-5]\\d){1,2})?)(?!\\d)");

    /** A word of hex digits that has a letter; {@code git describe} puts a g before it. */
    private static final Pattern COMMIT_ID =
            Pattern.compile("(?i)(?<![a-z0-9])(?=\\d*[a-g])g?[a-f0-9]{7,}(?![a-z0-9])");

    private static final Pattern AFTER_A_WHOLE_DATE =
            Pattern.compile("(?i)([T_ -]\\d\\d([-:_.]?\\d\\d){1,2})?Z?(\\.[a-z]+)?");

    /** Returns whether a date ends in a folder's own name. */
    static boolean endsInDate(Path folder) {
        return in(folder, 3) != null;
    }

    /** Returns the header with the path's date, at midnight UTC, unless the path has none or contradicts itself. */
    static Header dated(Header header, Path file) {
        List<PathDate> dates = of(file);
        if (dates.isEmpty() || disagree(dates)) {
            return header;
        }
        SortedSet<LocalDate> days = dates.get(0).days;
        return header.toBuilder()
                .time(midnight(days.first()), midnight(days.last()))
                .build();
    }

    /** Refuses a path whose date could as well be a version or an id. */
    static void requireAgreement(Path file) {
        List<PathDate> dates = of(file);
        if (disagree(dates)) {
            throw new ProfileException(
                    FileNames.of(file) + ": its day is not clear: "
                            + dates.get(0).describe() + ", but its folder "
                            + dates.get(1).describe(),
                    "Rename or move it, so that the two agree or only one has a date.");
        }
    }

    /** Returns the first day that a path gives. */
    static Optional<LocalDate> dayOf(Path file) {
        return of(file).stream().findFirst().map(date -> date.days.first());
    }

    private static boolean disagree(List<PathDate> dates) {
        if (dates.size() < 2 || dates.get(0).isWhole) {
            return false;
        }
        SortedSet<LocalDate> own = dates.get(0).days;
        SortedSet<LocalDate> folder = dates.get(1).days;
        return own.first().isBefore(folder.first()) || own.last().isAfter(folder.last());
    }

    /** Returns the names that have dates, the nearest first. */
    private static List<PathDate> of(Path file) {
        Path whole = file.toAbsolutePath().normalize();
        List<PathDate> dates = new ArrayList<>();
        if (DATE.matcher(slashed(whole)).find()) {
            Path working = Path.of("").toAbsolutePath();
            // A shell may spell the working folder through a link.
            boolean isInside = whole.startsWith(working);
            List<Path> below = new ArrayList<>();
            for (Path path = whole;
                    path != null && !working.startsWith(isInside ? path : Folder.identity(path));
                    path = path.getParent()) {
                below.add(path);
            }
            for (int i = 0; i < below.size(); i++) {
                PathDate date = in(below.get(i), Math.min(3, below.size() - i));
                if (date != null) {
                    dates.add(date);
                }
            }
        }
        return dates;
    }

    /** Finds the dates that end in a path's last name. One may start some names earlier, as in 2026/03/02. */
    private static @Nullable PathDate in(Path path, int names) {
        int count = path.getNameCount();
        String text = count == 0 ? "" : slashed(path.subpath(Math.max(0, count - names), count));
        if (!text.contains("19") && !text.contains("20")) {
            return null;
        }
        text = COMMIT_ID.matcher(Formats.stem(text)).replaceAll("id");
        SortedSet<LocalDate> days = new TreeSet<>();
        boolean isWhole = false;
        for (Matcher date = DATE.matcher(text); date.find(); ) {
            int monthGroup = date.group(2) != null ? 3 : 5;
            int year = Integer.parseInt(date.group(1));
            int month = Integer.parseInt(date.group(monthGroup));
            int day = Integer.parseInt(date.group(monthGroup + 1));
            if (date.end() > text.lastIndexOf('/')
                    && month >= 1
                    && month <= 12
                    && YearMonth.of(year, month).isValidDay(day)) {
                days.add(LocalDate.of(year, month, day));
                isWhole = (date.start() == 0 || text.charAt(date.start() - 1) == '/')
                        && AFTER_A_WHOLE_DATE
                                .matcher(text.substring(date.end()))
                                .matches();
            }
        }
        return days.isEmpty() ? null : new PathDate(days, path, isWhole);
    }

    private String describe() {
        return named.getFileName() + " says " + days.first();
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    private static Instant midnight(LocalDate day) {
        return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
}
