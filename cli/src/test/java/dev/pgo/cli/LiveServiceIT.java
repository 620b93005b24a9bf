package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.cli.programs.Ticker;
import dev.pgo.format.ProfileReader;
import dev.pgo.testing.Guide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code pgo collect --pid}, and the guide to it. */
@Timeout(300)
class LiveServiceIT {
    private static final String CLASSES = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    private Pgo pgo;
    private Process service;

    @BeforeEach
    void startTheService() throws IOException {
        String log = "-Xlog:redefine+class+load:file=redefined.log";
        service = new ProcessBuilder(Pgo.JAVA, log, "-cp", CLASSES, Ticker.class.getName())
                .directory(folder.toFile())
                .start();
        assertThat(service.inputReader().readLine()).isEqualTo("ready");
        pgo = new Pgo(folder).with("PID", Long.toString(service.pid()));
    }

    @AfterEach
    void stopTheService() throws InterruptedException {
        service.destroy();
        service.waitFor();
    }

    @Test
    void theGuideWorks() throws IOException {
        List<String> blocks = Guide.commands("live-service");
        Files.copy(Pgo.ROOT.resolve("profile-collector/target/pgo-agent.jar"), folder.resolve("pgo-agent.jar"));
        // The fleet's service is one that ends.
        String script = String.join("\n", blocks)
                .replace("20s", "100ms")
                .replace("Checkout.charge", "Ticker.tick")
                .replace("-jar service.jar", "dev.pgo.cli.programs.Echo 7 exit 0");

        Pgo.Result result = pgo.with("CLASSPATH", CLASSES).shell(script).succeeded();

        assertThat(result.out()).contains("Ticker.tick()", "Ticker.main(String[])", "already running");
        assertThat(entries("merged.prof", "Echo.work")).isEqualTo(7);
        assertThat(result.out()).contains("the same work per call of Ticker.tick()");
        assertThat(pgo.run("diff", "days", "days").succeeded().out()).contains("may not have done the same job");
    }

    @Test
    void aSignalEndsTheWindowAndASecondPgoIsRefusedMeanwhile() throws Exception {
        Process first = counting("-o", "a.prof");
        try {
            pgo.run("collect", "--pid", service.pid(), "--duration", "1s").refused("another pgo");
        } finally {
            first.toHandle().destroy();
        }

        assertThat(first.waitFor()).isZero();
        assertThat(entries("a.prof", "Ticker.tick")).isPositive();
    }

    @Test
    void afterPgoIsKilledTheCodeComesBackAndTheNextWindowWorks() throws Exception {
        counting().destroyForcibly().waitFor();

        Path left = Path.of("/tmp", "pgo-" + System.getProperty("user.name") + "-" + service.pid());
        while (!Files.readString(folder.resolve("redefined.log")).contains("Ticker, count=2") || Files.exists(left)) {
            Thread.sleep(20);
        }

        pgo.run("collect", "--pid", service.pid(), "--duration", "200ms", "-o", "b.prof")
                .succeeded();
        assertThat(entries("b.prof", "Ticker.tick")).isBetween(1L, 10_000L);
    }

    @Test
    void optionsThatDoNotGoTogetherAreRefused() {
        pgo.run("collect").refused("COMMAND", "--pid");
        pgo.run("collect", "--pid", service.pid(), "--", "java").refused("not both");
        pgo.run("collect", "--duration", "1s", "--", "java").refused("goes with --pid");
        pgo.run("collect", "--pid", service.pid(), "--duration", "soon").refused("'soon' is not a duration");
        pgo.run("collect", "--pid", service.pid(), "--warmup", "1s").refused("no warm-up");
    }

    private Process counting(String... options) throws IOException {
        ProcessBuilder builder = pgo.builder("collect", "--pid", service.pid());
        builder.command().addAll(List.of(options));
        Process process = builder.start();
        assertThat(process.errorReader().readLine()).endsWith("until Ctrl-C");
        return process;
    }

    private long entries(String file, String method) {
        return new ProfileReader()
                .read(folder.resolve(file)).methods().stream()
                        .filter(record -> record.name().endsWith("." + method + "()V"))
                        .mapToLong(record -> record.counts().entries())
                        .sum();
    }
}
