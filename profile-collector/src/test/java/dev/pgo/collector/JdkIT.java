package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.collector.programs.JdkCalls;
import dev.pgo.collector.programs.JdkCharges;
import dev.pgo.collector.programs.Libraries;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.SiteKind;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Work and allocations inside the JDK. */
class JdkIT {
    /** {@code ArrayList.size} is {@code aload_0, getfield, ireturn}. */
    private static final long SIZE = 3;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void eachCallIsChargedWhatItCaused(Jdk jdk) throws Exception {
        Run run = new Host(folder, jdk)
                .flags("-XX:TieredStopAtLevel=1")
                .collect("jdk,memory,exclude=*Unmeasured,phase=again=JdkCharges.begin", JdkCharges.class);

        assertThat(run.profile().header().jdk()).isTrue();
        assertThat(work(run, "copies")).isEqualTo(2000 / 4 + 4000 / 4);
        assertThat(work(run, "busy")).isEqualTo(100 * SIZE);
        assertThat(work(run, "withBusyCallback")).isGreaterThan(100).isEqualTo(work(run, "withIdleCallback"));
        assertThat(work(run, "loadsAndLinks")).isEqualTo(SIZE);
        assertThat(work(run, "letsThrough")).isGreaterThan(2000).isEqualTo(work(run, "catches"));
        assertThat(work(run, "throughUnmeasured")).isEqualTo(SIZE);
        assertThat(work(run, "task")).isEqualTo(JdkCharges.TASKS * 50 * SIZE);
        assertThat(sum(run.phase("again").bytes("JdkCharges.allocates", SiteKind.ALLOCATION)))
                .as("the bytes that the JVM counted")
                .isEqualTo(Long.parseLong(run.out().strip()));
    }

    @Test
    void underATightLimitOnMetaspaceTheProgramRunsUnmeasured() throws Exception {
        Run run = new Host(folder).flags("-XX:MaxMetaspaceSize=8m").collect("jdk", JdkCalls.class, 10);

        assertThat(run.err().lines()).singleElement().asString().contains("stays idle", "metaspace");
        assertThat(run.profile()).isNull();
    }

    /** The JDK's classes outside its boot loader can also be measured block by block, like a program's own. */
    @Test
    void theJdksInstructionsAreThoseOfItsBlocks() throws Exception {
        String options = "jdk,phase=dates=JdkCharges.dates,include=*JdkCharges";
        Run charged = new Host(folder).collect(options, JdkCharges.class).phase("dates");
        Run measured = new Host(folder)
                .collect(options + ",include=java.sql.*", JdkCharges.class)
                .phase("dates");

        assertThat(measured.entries("Timestamp.valueOf(String)")).isEqualTo(28);
        assertThat(allWork(charged)).isEqualTo(allWork(measured));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void theJitChangesNothing(Jdk jdk) throws Exception {
        Run plain = new Host(folder, jdk).plain(JdkCalls.class, 1000);
        Run interpreted = new Host(folder, jdk).flags("-Xint").collect("jdk,memory", JdkCalls.class, 1000);
        Run compiled = new Host(folder, jdk).optimising("*JdkCalls").collect("jdk,memory", JdkCalls.class, 1000);

        assertThat(new Host(folder).optimised(JdkCalls.class.getName())).isGreaterThan(6);
        assertThat(compiled.out()).isEqualTo(plain.out());
        assertThat(compiled.err()).isEmpty();
        assertThat(compiled.profile().skipped()).isEmpty();
        for (MethodProfile method : interpreted.profile().methods()) {
            Counts counts = compiled.counts(method.name());
            for (int site = 0; site < counts.sites().size(); site++) {
                assertThat(counts.site(site).total())
                        .as("%s in %s", counts.shape().sites().get(site), method.name())
                        .isCloseTo(method.counts().site(site).total(), withinPercentage(0.1));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aDatabaseRunsAsWithoutTheAgent(Jdk jdk) throws Exception {
        Host host = new Host(folder, jdk).flags("-XX:TieredStopAtLevel=1", "-Xverify:all");
        Run plain = host.plain(Libraries.class, "h2");
        Run run = host.collect("jdk,memory", Libraries.class, "h2");

        assertThat(run.out()).isEqualTo(plain.out());
        assertThat(run.err()).isEqualTo(plain.err());
        assertThat(run.profile().skipped()).isEmpty();
    }

    private static long work(Run run, String method) {
        return sum(run.values("JdkCharges." + method, SiteKind.WORK));
    }

    private static long sum(Map<String, Long> values) {
        return values.values().stream().mapToLong(Long::longValue).sum();
    }

    private static long allWork(Run run) {
        long work = 0;
        for (MethodProfile method : run.profile().methods()) {
            Counts counts = method.counts();
            for (int block = 0; block < counts.shape().blocks().size(); block++) {
                work += counts.block(block) * counts.shape().blocks().get(block).instructions();
            }
            for (int site = 0; site < counts.sites().size(); site++) {
                work += counts.shape().sites().get(site).kind() == SiteKind.WORK
                        ? counts.site(site).total()
                        : 0;
            }
        }
        return work;
    }
}
