package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.RECEIVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Threads;
import dev.pgo.format.model.Header.Phase;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Phases, and threads that are left out. */
class PhasesIT {
    @TempDir
    Path folder;

    @Test
    void aMethodDividesTheWorkOfSeveralThreads() throws Exception {
        Run run = new Host(folder).collect("phase=steady=Threads.measured", Threads.class, "phases");

        assertThat(run.phase("startup").blocks("Threads.work")).containsExactly(400L, 100L, 400L);
        assertThat(run.phase("steady").blocks("Threads.work")).containsExactly(8000L, 2000L, 8000L);
        assertThat(run.phase("startup").values("Threads.work", RECEIVER))
                .isEqualTo(Map.of("java.lang.String", 200L, "java.lang.StringBuilder", 200L));
    }

    @Test
    void theNthEntryStartsAPhaseWhileOtherThreadsRunAndThePhasesSumToTheWhole() throws Exception {
        String options = "phase=late=*.measured#1501,phase=never=*.measured#2001,phase=early=*.measured#501";

        Run run = new Host(folder).collect(options, Threads.class, "phases");

        assertThat(run.profile().header().phases())
                .containsExactly(
                        new Phase("startup", true),
                        new Phase("late", true),
                        new Phase("never", false),
                        new Phase("early", true));
        // Each of the three other threads may be between its trigger and its entry probe.
        assertThat(run.phase("startup").entries("Threads.measured")).isBetween(497L, 500L);
        assertThat(run.phase("late").entries("Threads.measured")).isBetween(500L, 503L);
        assertThat(run.phase("never").profile().total()).isZero();
        Run whole = new Host(folder).collect("", Threads.class, "phases");
        assertThat(run.all("*")).isEqualTo(whole.all("*"));
    }

    @Test
    void aWarmUpTimeStartsSteady() throws Exception {
        Run run = new Host(folder).collect("warmup=2s", Threads.class, "slow", 4000);

        assertThat(run.phase("startup").entries("Threads.measured")).isZero();
        assertThat(run.phase("steady").entries("Threads.measured")).isEqualTo(1);
        assertThat(run.entries("Threads.task")).isEqualTo(2);
    }

    @Test
    void excludedThreadsLeaveNoCountsEvenIfTheyRanTheCodeFirst() throws Exception {
        Run run = new Host(folder).collect("exclude-threads=timer-*", Threads.class, "noisy");

        assertThat(run.blocks("Threads.work")).containsExactly(88L, 22L, 88L);
        assertThat(run.values("Threads.work", RECEIVER))
                .isEqualTo(Map.of("java.lang.String", 44L, "java.lang.StringBuilder", 44L));
        assertThat(new Host(folder).collect("", Threads.class, "noisy").entries("Threads.work"))
                .isEqualTo(2088);
    }
}
