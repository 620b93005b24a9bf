package dev.pgo.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the nightly job for 200 nights of drift, edits, weekly jobs, crashes, gaps and missing programs. */
class NightsTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void noNightLosesALiveFunctionAndEachFaultIsSoonForgotten(long seed) {
        Random random = new Random(seed);
        Project project = new Project(random, "", 3);
        for (List<Project.Function> image : project.images) {
            image.get(1).everyDays = 7;
            Arrays.fill(image.get(1).counts, 1e5);
        }
        List<ProfileSource> files = new ArrayList<>();
        List<ProfileSource> cleanFiles = new ArrayList<>();
        Map<Integer, ProfileSource> newest = new HashMap<>();
        Profile published = null;
        Fault fault = Fault.NONE;
        int faultEnds = 0;
        int victim = 0;
        int compared = 0;
        for (int day = 0; day < 200; day++) {
            project.drift(0.02);
            if (random.nextInt(3) == 0) {
                project.edit();
            }
            if (day > Math.max(14, faultEnds + 3) && random.nextInt(6) == 0) {
                fault = Fault.values()[1 + random.nextInt(4)];
                faultEnds = day + 1 + random.nextInt(4);
                victim = random.nextInt(project.programs.size());
            }
            Fault today = day < faultEnds ? fault : Fault.NONE;
            List<ProfileSource> clean = project.day(day, function -> Math.exp(0.08 * random.nextGaussian()));
            List<ProfileSource> crashed = project.day(day, function -> function.name.endsWith("init") ? 1e-3 : 0);
            cleanFiles.addAll(clean);
            cleanFiles
                    .subList(0, Math.max(0, cleanFiles.size() - 3 * clean.size()))
                    .clear();
            // As a user would, keep a month of files.
            files.subList(0, Math.max(0, files.size() - 31 * clean.size())).clear();
            for (int program = 0; program < clean.size(); program++) {
                boolean hit = program == victim;
                if (today == Fault.ALL_CRASH || (today == Fault.ONE_CRASHES && hit)) {
                    files.add(crashed.get(program));
                } else if (today != Fault.GAP && !(today == Fault.ONE_IS_MISSING && hit)) {
                    files.add(clean.get(program));
                    newest.put(program, clean.get(program));
                }
            }
            if (today == Fault.ALL_CRASH) {
                Profile before = published;
                assertThatThrownBy(() -> Project.night(files, before)).hasMessageContaining("looks like a failed run");
                continue;
            }

            published = Project.night(files, published).profile();

            Map<String, Double> totals = Project.totals(published);
            for (ProfileSource file : newest.values()) {
                for (Map.Entry<String, Double> record :
                        Project.totals(file.read()).entrySet()) {
                    boolean weekly = project.images.stream()
                            .flatMap(List::stream)
                            .anyMatch(function ->
                                    function.everyDays > 0 && record.getKey().startsWith(function.name + "#"));
                    // A weekly job is taken for one odd day until it has run twice.
                    assertThat(record.getValue() == 0
                                    || (weekly && totals.containsKey(record.getKey()))
                                    || totals.getOrDefault(record.getKey(), 0.0) > 0)
                            .as("day %d has %s", day, record.getKey())
                            .isTrue();
                }
            }
            // It takes two weeks to measure the noise, and to tell a weekly job from an odd day.
            if (day >= Math.max(14, faultEnds + 2)) {
                Profile truth = Profiles.sum(IntStream.range(0, 7)
                        .mapToObj(weekday -> project.day(weekday, function -> 1))
                        .flatMap(List::stream)
                        .toList());
                Profile cleanBlend = Profiles.blend(3, cleanFiles.toArray(ProfileSource[]::new))
                        .profile();
                assertThat(ProfileDiff.of(published, truth).overlap())
                        .as("day %d, after %s", day, fault)
                        .isGreaterThan(ProfileDiff.of(cleanBlend, truth).overlap() - 0.05);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(100);
    }

    private enum Fault {
        NONE,
        ALL_CRASH,
        ONE_CRASHES,
        GAP,
        ONE_IS_MISSING
    }
}
