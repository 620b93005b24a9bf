package dev.pgo.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What must hold for any project of executables and libraries, whatever is edited and whichever files are missing. */
class ProgramsPropertiesTest {
    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyRecordThatRanOnAProgramsNewestDayIsPublishedWithItsCounts(@ForAll long seed) {
        Random random = new Random(seed);
        Project project = new Project(random, "", 1 + random.nextInt(3));
        List<ProfileSource> files = new ArrayList<>(project.day(0, function -> 1));
        List<ProfileSource> newest = new ArrayList<>(files);
        Profile published = null;
        for (int day = 1; day <= 8; day++) {
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                project.edit();
            }
            for (int program = 0; program < newest.size(); program++) {
                if (random.nextInt(4) > 0) {
                    newest.set(program, project.run(day, program, function -> 1));
                    files.add(newest.get(program));
                }
            }

            published = Project.night(files, published).profile();

            Map<String, Double> totals = Project.totals(published);
            for (ProfileSource file : newest) {
                // A library's function has the counts of each program that loads it, so this is the least.
                Project.totals(file.read())
                        .forEach((id, total) -> assertThat(totals.getOrDefault(id, 0.0))
                                .as("%s of %s", id, file.name())
                                .isGreaterThanOrEqualTo(0.6 * total));
            }
        }
    }

    @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
    void aBlendOfEqualDaysHasTheRecordsOfOneDaysSum(@ForAll long seed) {
        Random random = new Random(seed);
        Project project = new Project(random, "", 1 + random.nextInt(4));
        List<ProfileSource> files = new ArrayList<>();
        for (int day = 0; day < 3; day++) {
            files.addAll(project.day(day, function -> 1));
        }

        MergeResult blend = Profiles.blend(3, files.toArray(ProfileSource[]::new));

        assertThat(blend.profile().methods())
                .isEqualTo(Profiles.sum(project.day(0, function -> 1)).methods());
        assertThat(blend.warnings()).isEmpty();
        assertThat(Profiles.merge(new MergeOptions(), files.toArray(ProfileSource[]::new))
                        .warnings())
                .isEmpty();
    }

    @Property(tries = 40, seed = "3", shrinking = ShrinkingMode.OFF)
    void aProgramWithNoFileKeepsItsRecordsAndInflatesNoOther(@ForAll long seed) {
        Random random = new Random(seed);
        Project project = new Project(random, "", 2 + random.nextInt(2));
        List<ProfileSource> files = new ArrayList<>(project.day(0, function -> 1));
        Profile first = Project.night(files, null).profile();
        int missing = random.nextInt(project.programs.size());
        for (int day = 1; day <= 20; day++) {
            List<ProfileSource> today = new ArrayList<>(project.day(day, function -> 1));
            today.remove(missing);
            files.addAll(today);
            if (day < 3) {
                Profile blend = Project.night(files, null).profile();
                Project.totals(first)
                        .forEach((id, total) ->
                                assertThat(Project.totals(blend).get(id)).isCloseTo(total, withinPercentage(0.1)));
            }
            // Once its last file is over two weeks old, nothing tells what it added to a library's counts.
            MergeResult held = Project.night(files, first);
            assertThat(Project.totals(held.profile()))
                    .containsOnlyKeys(Project.totals(first).keySet());
            assertThat(held.hold().unchanged() || day >= 14).as("day %d", day).isTrue();
        }
    }

    @Property(tries = 40, seed = "4", shrinking = ShrinkingMode.OFF)
    void aDayFromAnUnrelatedProgramDeletesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        Project project = new Project(random, "", 1 + random.nextInt(3));
        List<ProfileSource> files = new ArrayList<>(project.day(0, function -> 1));
        Profile published = Project.night(files, null).profile();
        if (random.nextBoolean()) {
            files.clear();
        }
        files.addAll(new Project(random, "other_", 1 + random.nextInt(3)).day(1 + random.nextInt(4), function -> 1));

        assertThat(Project.night(files, published).profile().methods()).containsAll(published.methods());
    }
}
