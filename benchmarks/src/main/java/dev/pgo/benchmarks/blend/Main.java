package dev.pgo.benchmarks.blend;

import dev.pgo.benchmarks.blend.Compilations.Job;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Profile;
import dev.pgo.merge.BlendForecast;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * {@code benchmarks/run blend}: 14 days of one noisy workload, and then a week after a real shift. It fails unless a
 * 3-day blend at least halves the flips per update.
 */
public final class Main {
    private static final LocalDate FIRST = LocalDate.of(2026, 3, 1);
    private static final int STEADY_DAYS = 14;
    private static final int SHIFTED_DAYS = 7;
    private static final int RUNS_PER_DAY = 2;
    private static final int REFERENCE_RUNS = 4;
    private static final double CAUGHT_UP = 0.9;

    private final Path work = Workspace.scratch("blend");
    private final ProfileReader reader = new ProfileReader();
    private final Compilations workload = new Compilations();
    private int runs;

    private Main() throws IOException {}

    /** Prints two Markdown tables. */
    public static void main(String[] args) throws IOException, InterruptedException {
        System.exit(new Main().run() ? 0 : 1);
    }

    private boolean run() throws IOException, InterruptedException {
        List<ProfileSource> steady = collect("steady", Job.INCREMENTAL, 0, STEADY_DAYS * RUNS_PER_DAY);
        List<ProfileSource> shifted = collect("shifted", Job.REBUILD, STEADY_DAYS, SHIFTED_DAYS * RUNS_PER_DAY);
        // The yardstick is made of runs that no blend contains.
        Profile reference = ProfileSum.of(collect("reference", Job.REBUILD, 0, REFERENCE_RUNS));

        BlendForecast forecast = BlendForecast.of(steady).orElseThrow();
        double ratio = printForecast(forecast);
        List<MergeInput> all = new ArrayList<>();
        steady.forEach(run -> all.add(new MergeInput(run)));
        shifted.forEach(run -> all.add(new MergeInput(run)));
        printLag(forecast, all, reference);
        print("%nA 3-day blend has %.2fx the flips of a single day; the target is at most 0.50x.%n", ratio);
        return ratio <= 0.5;
    }

    private List<ProfileSource> collect(String name, Job job, int firstDay, int count)
            throws IOException, InterruptedException {
        List<ProfileSource> sources = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            LocalDate day = FIRST.plusDays(firstDay + (long) (i / RUNS_PER_DAY));
            Path file = work.resolve(name).resolve(day + "-" + (i % RUNS_PER_DAY + 1) + ".prof");
            System.err.println("collecting " + work.relativize(file));
            workload.collect(Compilations.ECJ, runs++, day, file, job);
            sources.add(reader.source(file));
        }
        return sources;
    }

    /** Returns the flips of the 3-day window over those of a single day. */
    private static double printForecast(BlendForecast forecast) {
        print("| Window | Flips per update | Against 1 day | Day-to-day overlap | Predicts the next day |%n");
        print("|---|--:|--:|--:|--:|%n");
        double unblended = forecast.windows().get(0).flips();
        double ofThree = Double.NaN;
        for (BlendForecast.Window window : forecast.windows()) {
            double ratio = window.flips() / unblended;
            ofThree = window.days() == 3 ? ratio : ofThree;
            print("| %d | %.1f | %.2fx |", window.days(), window.flips(), ratio);
            print(" %.1f%% | %.1f%% |%n", 100 * window.overlap(), 100 * window.prediction());
        }
        print("%nRecommended window: %d.%n%n", forecast.recommendedDays());
        return ofThree;
    }

    /** The lag is the days after the first shifted one until the blend has made most of the gain that it ever makes. */
    private static void printLag(BlendForecast forecast, List<MergeInput> all, Profile reference) {
        print("| Window | Before |");
        for (int day = 1; day <= SHIFTED_DAYS; day++) {
            print(" Day %d |", day);
        }
        print(" Lag in days |%n|---|%s%n", "--:|".repeat(SHIFTED_DAYS + 2));
        for (BlendForecast.Window window : forecast.windows()) {
            double[] overlaps = new double[SHIFTED_DAYS + 1];
            print("| %d |", window.days());
            for (int day = 0; day <= SHIFTED_DAYS; day++) {
                MergeOptions options =
                        new MergeOptions().blendDays(window.days()).asOf(FIRST.plusDays(STEADY_DAYS - 1L + day));
                overlaps[day] = ProfileDiff.of(Merge.run(all, options).profile(), reference)
                        .overlap();
                print(" %.1f%% |", 100 * overlaps[day]);
            }
            double settled = 0;
            for (int day = window.days(); day <= SHIFTED_DAYS; day++) {
                settled += overlaps[day] / (SHIFTED_DAYS - window.days() + 1);
            }
            int day = 1;
            while (day < SHIFTED_DAYS && overlaps[day] - overlaps[0] < CAUGHT_UP * (settled - overlaps[0])) {
                day++;
            }
            print(" %d |%n", day - 1);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format, values);
    }
}
