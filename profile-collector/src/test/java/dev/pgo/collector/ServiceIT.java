package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.ALLOCATION;
import static dev.pgo.format.model.SiteKind.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.WebShop;
import dev.pgo.format.model.Skipped;
import dev.pgo.testing.Slow;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows of a Javalin service that is under load from before the first until after the last. */
@Timeout(600)
@Slow
class ServiceIT {
    @TempDir
    Path folder;

    private int port;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void eachWindowHoldsItsOwnRequestsAndNoneFails(Jdk jdk) throws Exception {
        Process service = new Host(folder, jdk)
                .flags("-javaagent:" + Host.jarOf(RT.class) + "=includes=dev.pgo.*")
                .builder(null, WebShop.class)
                .redirectError(folder.resolve("err.txt").toFile())
                .start();
        AtomicBoolean loading = new AtomicBoolean(true);
        try {
            port = Integer.parseInt(service.inputReader().readLine());
            FutureTask<Integer> load = new FutureTask<>(() -> {
                int sent = 0;
                for (; loading.get(); sent++) {
                    get("health", "up", 1);
                    Thread.sleep(2);
                }
                return sent;
            });
            new Thread(load).start();
            get("search", "49", 10);

            Run first = Live.window(service.pid(), "", () -> get("search", "49", 120));
            get("order", "ok", 10);
            Run second = Live.window(service.pid(), "memory,jdk", () -> {
                get("order", "ok", 70);
                get("search", "49", 3);
            });
            get("search", "49", 10);
            loading.set(false);

            assertThat(load.get()).isPositive();
            assertThat(first.entries("WebShop.search")).isEqualTo(120);
            assertThat(first.entries("WebShop.order")).isZero();
            assertThat(second.entries("WebShop.search")).isEqualTo(3);
            assertThat(second.entries("WebShop.order")).isEqualTo(70);
            assertThat(second.values("WebShop.order", ALLOCATION)).isEqualTo(Map.of("byte[]", 70L));
            assertThat(second.values("WebShop.search", WORK).values().stream()
                            .mapToLong(Long::longValue)
                            .sum())
                    .as("at least an instruction for each element made and compared")
                    .isGreaterThan(3 * 100);
            assertThat(first.profile().skipped())
                    .extracting(Skipped::name)
                    .contains("org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.run()V");
        } finally {
            loading.set(false);
            service.destroy();
            service.waitFor();
        }
    }

    private void get(String path, String expected, int times) throws IOException {
        for (int i = 0; i < times; i++) {
            URI uri = URI.create("http://127.0.0.1:" + port + "/" + path);
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            try (var body = connection.getInputStream()) {
                assertThat(new String(body.readAllBytes(), StandardCharsets.UTF_8))
                        .isEqualTo(expected);
            }
        }
    }
}
