package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A file for each period of a run. */
@Timeout(120)
class PeriodsIT {
    @TempDir
    Path folder;

    @Test
    void eachFileHoldsItsOwnCountsAndTogetherTheyHoldAll() throws Exception {
        try (Live live = start("period=200ms,dump-every=70ms")) {
            live.ask("squares", 1000);
            awaitPeriods(files().size() + 3);
            live.ask("triangles", 30);
            assertThat(live.exit()).isZero();
        }

        List<Run> periods =
                files().stream().map(file -> new Run(0, "", "", file)).toList();
        assertThat(periods.stream()
                        .mapToLong(run -> entries(run, "Resident.ask"))
                        .sum())
                .isEqualTo(1030);
        assertThat(periods).noneMatch(run -> entries(run, "*Square.sides") > 0 && entries(run, "*Triangle.sides") > 0);
        for (int i = 1; i < periods.size(); i++) {
            assertThat(periods.get(i).profile().header().start())
                    .isBetween(
                            periods.get(i - 1).profile().header().end(),
                            periods.get(i - 1).profile().header().end().plusSeconds(60));
        }
    }

    @Test
    void eachJvmKeepsItsOwnNewestPeriodsAndARestartClearsWhatWasLeft() throws Exception {
        Path days = Files.createDirectory(folder.resolve("days"));
        Path otherProgram = Files.createFile(days.resolve("2020-01-01T000000.000Z-period-Other-1.prof"));
        Path notAPeriod = Files.createFile(days.resolve("2020-01-01T000000.000Z.prof"));
        try (Live slow = start("period=1d,dump-every=50ms,keep=2")) {
            awaitPeriods(3);
            List<Path> others = files();
            try (Live killed = start("period=50ms,keep=2")) {
                awaitPeriods(5);
                killed.process.destroyForcibly().waitFor();
            }
            List<Path> left =
                    files().stream().filter(file -> !others.contains(file)).toList();
            try (Live restarted = start("period=50ms,keep=2")) {
                while (left.stream().anyMatch(Files::exists)) {
                    Thread.sleep(20);
                }
                assertThat(restarted.exit()).isZero();
            }

            assertThat(files()).hasSize(5).containsAll(others).contains(otherProgram, notAPeriod);
            assertThat(slow.exit()).isZero();
        }
    }

    @Test
    void aFailedDumpGetsOneLineAndSoDoesTheLastWrite() throws Exception {
        Host host = new Host(folder);
        try (Live live = new Live(host, "dump-every=10ms")) {
            while (!Files.exists(host.profile())) {
                Thread.sleep(10);
            }
            while (!host.profile().toFile().mkdir()) {
                Files.delete(host.profile());
            }
            while (!live.errors().contains("it is a folder")) {
                Thread.sleep(10);
            }
            Thread.sleep(100);
            assertThat(live.exit()).isZero();

            assertThat(live.errors().lines().filter(line -> line.contains("it is a folder")))
                    .hasSize(2);
        }
    }

    private Live start(String options) throws IOException {
        return new Live(new Host(folder).flags("-javaagent:" + Host.AGENT + "=output=days," + options), null);
    }

    private void awaitPeriods(int count) throws Exception {
        while (files().size() < count) {
            Thread.sleep(20);
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("days"))) {
            return files.filter(file -> file.toString().endsWith(".prof"))
                    .sorted()
                    .toList();
        }
    }

    private static long entries(Run run, String method) {
        return run.all(method).stream().mapToLong(Counts::entries).sum();
    }
}
