package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.CountDifference;
import dev.pgo.collector.internal.files.NewFile;
import dev.pgo.collector.internal.files.PeriodFiles;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a run into files that each hold one period's own counts. Periods are counted from midnight UTC and end there, so
 * that none lies in two days of a blend. One that could not be written becomes part of the next.
 */
final class Periods {
    private static final long DAY = 86_400_000;

    private final AgentOptions options;
    private final long length;
    private final PeriodFiles files;

    private Instant from;
    private @Nullable Profile before;

    /** The file of the open period, once a dump has made it. */
    private @Nullable Path file;

    Periods(AgentOptions options, Duration length, Instant started, String main) {
        this.options = options;
        this.length = length.toMillis();
        this.files = new PeriodFiles(Path.of(options.output()).toAbsolutePath(), main);
        this.from = started;
    }

    Path nextFile() {
        return files.nameFor(from);
    }

    Duration untilBoundary() {
        long now = System.currentTimeMillis();
        return Duration.ofMillis(boundaryAfter(now, length) - now);
    }

    /** Writes the open period's counts so far, and closes it if its time is over. */
    void write(Profile soFar) {
        Instant now = Session.now();
        Profile own = Session.stamped(before == null ? soFar : CountDifference.of(soFar, before), options, from, now);
        own = Session.excerpt(own, "period", Duration.ofMillis(Math.max(0, now.toEpochMilli() - from.toEpochMilli())));
        long boundary = boundaryAfter(from.toEpochMilli(), length);
        // The timer fires just after midnight. The stored end stays before it, so that a blend puts the file in its own
        // day.
        Instant lastOfDay = Instant.ofEpochMilli(boundaryAfter(from.toEpochMilli(), DAY) - 1);
        own = now.isAfter(lastOfDay) ? Session.stamped(own, options, from, lastOfDay) : own;
        if (file == null) {
            file = NewFile.write(own, nextFile());
        } else {
            ProfileWriter.write(own, file);
        }
        if (now.toEpochMilli() >= boundary) {
            from = now;
            before = soFar;
            file = null;
        }
        files.keepNewest(options.keep());
    }

    static long boundaryAfter(long millis, long length) {
        long midnight = millis - Math.floorMod(millis, DAY);
        return Math.min(midnight + DAY, millis + length - (millis - midnight) % length);
    }
}
