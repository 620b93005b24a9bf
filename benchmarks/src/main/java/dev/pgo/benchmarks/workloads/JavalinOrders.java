package dev.pgo.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.javalin.Javalin;
import java.io.EOFException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * A web service on Javalin and Jetty, and several clients that keep it busy over the loopback interface. Its clock is the
 * CPU time of the service's threads, so neither the clients nor the time that a core takes to wake are in the figure.
 */
final class JavalinOrders implements Workload {
    private static final int CLIENTS = 4;
    private static final int REQUESTS_PER_CLIENT = 1000;
    private static final int THREADS = 8;
    private static final String SERVICE = "service";

    private final ExecutorService clientThreads = new ForkJoinPool(CLIENTS);
    private final int port;

    JavalinOrders() {
        // No thread ever ends, so none takes its CPU time away.
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, THREADS);
        threads.setName(SERVICE);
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
    public long iterate() throws Exception {
        long digest = 0;
        for (Future<Long> client :
                clientThreads.invokeAll(Collections.<Callable<Long>>nCopies(CLIENTS, this::runClient))) {
            digest += client.get();
        }
        return digest;
    }

    @Override
    @SuppressWarnings("deprecation") // Java 17 has no other id.
    public long nanos() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(SERVICE))
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
                .sum();
    }

    private long runClient() throws IOException {
        try (Socket connection = new Socket(InetAddress.getLoopbackAddress(), port)) {
            connection.setTcpNoDelay(true);
            return order(connection);
        }
    }

    private static long order(Socket connection) throws IOException {
        byte[] buffer = new byte[4096];
        long digest = 0;
        for (int i = 0; i < REQUESTS_PER_CLIENT; i++) {
            String path = i % 4 == 0 ? "/customers/c" + i : "/orders/" + i + "?fields=total%2Clines";
            connection
                    .getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: shop\r\nAccept: */*\r\n\r\n").getBytes(ISO_8859_1));
            digest += readBody(connection, buffer);
        }
        return digest;
    }

    /** Reads one response, and returns the length of its body. */
    private static int readBody(Socket connection, byte[] buffer) throws IOException {
        String response = "";
        while (true) {
            int read = connection.getInputStream().read(buffer);
            if (read < 0) {
                throw new EOFException(response);
            }
            response += new String(buffer, 0, read, ISO_8859_1);
            int end = response.indexOf("\r\n\r\n");
            int length = response.length() - end - 4;
            if (end >= 0 && response.contains("Content-Length: " + length + "\r\n")) {
                return length;
            }
        }
    }
}
