package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.Difference;
import dev.pgo.collector.internal.files.NewFile;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a run into files that each hold one period's own counts. Periods are counted from midnight UTC and end there, so
 * that none lies in two days of a blend. One that could not be written becomes part of the next.
 */
final class Periods {
    private static final long DAY = 86_400_000;
    private static final String ENDING = "-period.prof";
    private static final Pattern NAME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d{6}\\.\\d{3}Z-period(-\\d+)?\\.prof");

    private final AgentOptions options;
    private final long length;
    private final Path folder;

    private Instant from;
    private @Nullable Profile before;

    /** The file of the open period, once a dump has made it. */
    private @Nullable Path file;

    Periods(AgentOptions options, Duration length, Instant started) {
        this.options = options;
        this.length = length.toMillis();
        this.folder = Path.of(options.output()).toAbsolutePath();
        this.from = started;
    }

    Path wanted() {
        return folder.resolve(NewFile.stamp(from) + ENDING);
    }

    Duration untilBoundary() {
        long now = System.currentTimeMillis();
        return Duration.ofMillis(boundaryAfter(now, length) - now);
    }

    /** Writes the open period's counts so far, and closes it if its time is over. */
    void write(Profile soFar) {
        Instant now = Session.now();
        Profile own = Session.stamped(before == null ? soFar : Difference.of(soFar, before), options, from, now);
        own = Session.excerpt(own, "period", Duration.ofMillis(Math.max(0, now.toEpochMilli() - from.toEpochMilli())));
        long boundary = boundaryAfter(from.toEpochMilli(), length);
        // A span of a day or more would be dated by its end.
        Instant lastOfDay = Instant.ofEpochMilli(boundaryAfter(from.toEpochMilli(), DAY) - 1);
        own = now.isAfter(lastOfDay) ? Session.stamped(own, options, from, lastOfDay) : own;
        if (file == null) {
            file = NewFile.write(own, wanted());
        } else {
            ProfileWriter.write(own, file);
        }
        if (now.toEpochMilli() >= boundary) {
            from = now;
            before = soFar;
            file = null;
        }
        prune();
    }

    static long boundaryAfter(long millis, long length) {
        long midnight = millis - Math.floorMod(millis, DAY);
        return Math.min(midnight + DAY, millis + length - (millis - midnight) % length);
    }

    /** The limit is the folder's, so that it holds across restarts. Only the files of periods count. */
    private void prune() {
        String[] names = folder.toFile().list();
        if (names == null) {
            return;
        }
        Arrays.sort(names);
        for (int i = names.length - 1, kept = 0; i >= 0; i--) {
            if (NAME.matcher(names[i]).matches() && ++kept > options.keep()) {
                try {
                    Files.deleteIfExists(folder.resolve(names[i]));
                } catch (IOException e) {
                    throw ProfileException.cannotWrite(folder.resolve(names[i]), e);
                }
            }
        }
    }
}
