package dev.pgo.benchmarks.churn;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The calendar: a noisy mix of six jobs each day, with one edit and one real shift. Days count from 1. */
final class Days {
    static final int WINDOW = 3;
    static final int EDIT = 14;
    static final int SHIFT = 16;
    static final int LAST = 23;

    /** The sixth job first runs on the day of the shift. */
    private static final double[] BEFORE = {3, 3, 2, 2, 2, 0};

    private static final double[] AFTER = {1, 3, 2, 0.5, 2, 6};

    /** The standard deviation of the logarithm of each job's daily count. */
    private static final double NOISE = 0.25;

    private static final LocalDate FIRST = LocalDate.of(2026, 3, 1);

    private Days() {}

    /** Returns one profile a day, oldest first, and collects those that the folder lacks. */
    static List<ProfileSource> collect(Program program, long seed, Path folder)
            throws IOException, InterruptedException {
        Path profiles = Files.createDirectories(folder.resolve("profiles"));
        Random random = new Random(
                new Random(seed).nextLong() + List.of(Program.values()).indexOf(program));
        for (int day = 1; day <= LAST; day++) {
            List<String> mix = mix(day < SHIFT ? BEFORE : AFTER, program.jobs, NOISE, random);
            Path profile = profiles.resolve(FIRST.plusDays(day - 1L) + program.rawEnding());
            Path binary = folder.resolve(day < EDIT ? "original" : "edited");
            if (!Files.exists(profile)) {
                if (!Files.exists(binary)) {
                    program.buildForProfiling(day >= EDIT, binary);
                }
                program.profile(binary, mix, profile);
            }
        }
        // Go stores the time of collecting, which would put all of them on one day.
        List<ProfileSource> days = new ArrayList<>();
        for (ProfileSource run : new ProfileInputs().resolve(profiles.toString())) {
            Instant time =
                    FIRST.plusDays(days.size()).atStartOfDay(ZoneOffset.UTC).toInstant();
            Profile profile = run.read();
            days.add(ProfileSource.of(
                    run.name(),
                    profile.withHeader(
                            profile.header().toBuilder().time(time, time).build())));
        }
        return days;
    }

    /** Returns the arguments of a short run with exactly the shifted mix, on data that no day has seen. */
    static List<String> shiftedMix(Program program) {
        return mix(AFTER, Math.min(program.jobs, 60), 0, new Random(0));
    }

    private static List<String> mix(double[] means, int jobs, double noise, Random random) {
        List<String> words = new ArrayList<>(List.of(Integer.toString(random.nextInt(Integer.MAX_VALUE))));
        for (double mean : means) {
            words.add(Long.toString(Math.round(jobs * mean * StrictMath.exp(noise * random.nextGaussian()))));
        }
        return words;
    }
}
