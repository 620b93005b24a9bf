package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.blend.Compilations;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * Merges and blends 2,000 profiles of ecj in a small heap. They are hard links to 16 real runs, each stamped with five
 * days: eight of one release of ecj for the first five days, and eight of a later one for the last five.
 */
final class RealFleet {
    private static final List<String> RELEASES = List.of("3.42.0", Compilations.ECJ);
    private static final LocalDate FIRST = LocalDate.of(2026, 3, 1);
    private static final int DAYS_PER_RELEASE = 5;
    private static final int RUNS_PER_RELEASE = 8;
    private static final int LINKS = 25;

    private RealFleet() {}

    static void measure(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/real");
        Path lastDay = populate(work);
        Path all = work.resolve("days");
        results.finished("Merge of 2,000 profiles of ecj", Cost.of(merge(work, all)), "in a 256 MiB heap");
        results.finished(
                "Blend of the same, across two releases",
                Cost.of(merge(work, all, "--blend-days=10")),
                "in a 256 MiB heap");
        List<Cost> costs =
                Cost.medians(3, List.of(merge(work, all, "--blend-days=1"), merge(work, lastDay, "--blend-days=1")));
        results.ratio(
                "Blend of 200, with 1,800 outside the window",
                "s",
                costs.get(0).seconds(),
                "the 200 alone",
                costs.get(1).seconds(),
                Double.POSITIVE_INFINITY);
    }

    /** Returns the last day's folder. */
    private static Path populate(Path work) throws IOException, InterruptedException {
        Compilations workload = new Compilations();
        Path folder = work;
        for (int run = 0; run < RELEASES.size() * RUNS_PER_RELEASE; run++) {
            int release = run / RUNS_PER_RELEASE;
            Path collected = work.resolve(run + ".prof");
            workload.collect(RELEASES.get(release), run, FIRST, collected, Compilations.Job.INCREMENTAL);
            Profile profile = new ProfileReader().read(collected);
            for (int day = 0; day < DAYS_PER_RELEASE; day++) {
                LocalDate date = FIRST.plusDays((long) release * DAYS_PER_RELEASE + day);
                Instant time = date.atStartOfDay().toInstant(ZoneOffset.UTC);
                folder = work.resolve("days").resolve(date.toString());
                Path stamped = folder.resolve(run + "-0.prof");
                ProfileWriter.write(
                        profile.withHeader(
                                profile.header().toBuilder().time(time, time).build()),
                        stamped);
                for (int link = 1; link < LINKS; link++) {
                    Files.createLink(folder.resolve(run + "-" + link + ".prof"), stamped);
                }
            }
        }
        return folder;
    }

    private static List<String> merge(Path work, Path inputs, String... options) {
        List<String> command = new ArrayList<>(List.of(
                "env", "PGO_OPTS=-Xmx256m", Workspace.pgo(), "merge", inputs.toString(), "-o", work + "/merged.prof"));
        command.addAll(List.of(options));
        return command;
    }
}
