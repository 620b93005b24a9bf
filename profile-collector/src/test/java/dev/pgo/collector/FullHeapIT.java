package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Leaks;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Hosts that run out of heap. */
class FullHeapIT {
    @TempDir
    Path folder;

    static Stream<Arguments> deaths() {
        return Jdk.hosts()
                .flatMap(jdk -> Stream.of("die", "return", "worker", "exit").map(end -> Arguments.of(jdk, end)));
    }

    @ParameterizedTest
    @MethodSource("deaths")
    void aHostThatEndsWithItsHeapFullLeavesItsProfile(Jdk jdk, String end) throws Exception {
        Host host = new Host(folder, jdk).flags("-Xmx24m", "-XX:+UseG1GC");

        Run run = host.finish(host.builder("", Leaks.class, end));

        assertThat(run.err()).doesNotContain("ASSERTION", "pgo:");
        assertThat(run.entries("Leaks.fill")).isEqualTo(1);
    }

    @Test
    void theReserveGrowsWithTheProgram() throws Exception {
        Host host = new Host(folder).flags("-Xmx96m", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1");

        Run run = host.finish(host.builder("", Leaks.class, "die", "h2"));

        assertThat(run.err()).doesNotContain("ASSERTION", "pgo:");
        assertThat(run.profile().methods()).hasSizeGreaterThan(5000);
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aFullHeapIsAskedOnceAndCountingResumesWhenItHasRoom(Jdk jdk) throws Exception {
        // Interpreted, because HotSpot also asks the heap when it queues a compile, at moments that vary.
        Run run = new Host(folder, jdk)
                .flags("-Xint", "-Xmx24m", "-XX:+UseG1GC")
                .collect("memory", Leaks.class, "survive");

        assertThat(Integer.parseInt(run.out()))
                .as("collections during 1,000 calls, where one refusal takes up to six")
                .isLessThan(12);
        assertThat(run.entries("Leaks.afterwards")).isEqualTo(1);
        assertThat(run.profile().header().notes()).anyMatch(note -> note.contains("heap was full"));
    }
}
