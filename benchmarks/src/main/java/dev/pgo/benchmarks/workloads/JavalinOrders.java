package dev.pgo.benchmarks.workloads;

import io.javalin.Javalin;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.Objects;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A web service on Javalin and Jetty, and a client in the same JVM that keeps it busy over the loopback interface. */
final class JavalinOrders implements Workload {
    private static final int REQUESTS = 2000;

    private final int port;

    JavalinOrders() {
        QueuedThreadPool threads = new QueuedThreadPool(8);
        threads.setDaemon(true);
        port = Javalin.create(config -> {
                    config.showJavalinBanner = false;
                    config.jetty.threadPool = threads;
                })
                .before(request -> request.header("Cache-Control", "no-store"))
                .get("/customers/{name}", request -> request.result(request.pathParam("name")))
                .get(
                        "/orders/{id}",
                        request -> request.result(request.pathParam("id")
                                + Objects.requireNonNull(request.queryParam("fields"))
                                        .repeat(20)))
                .start("127.0.0.1", 0)
                .port();
    }

    @Override
    public long iterate() throws IOException {
        long digest = 0;
        for (int i = 0; i < REQUESTS; i++) {
            String path = i % 4 == 0 ? "/customers/c" + i : "/orders/" + i + "?fields=total%2Clines";
            URL url = URI.create("http://127.0.0.1:" + port + path).toURL();
            try (InputStream in = url.openStream()) {
                digest += in.readAllBytes().length;
            }
        }
        return digest;
    }
}
