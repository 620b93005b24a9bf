package dev.pgo.benchmarks.workloads;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Writes orders as JSON and reads them back. The threads share one mapper and divide a fixed number of trips. */
final class JacksonRoundTrip implements Workload {
    private static final int TRIPS = 768;

    public record Line(String sku, int quantity, double price, List<String> tags) {}

    public record Order(long id, String customer, boolean paid, Map<String, String> address, List<Line> lines) {}

    private final ObjectMapper mapper = new ObjectMapper();
    private final Order[] orders = new Order[50];
    private final int tasks;
    private final @Nullable ExecutorService pool;

    /** With a pool, the main thread runs the code first and then leaves all the work to it. */
    JacksonRoundTrip(int tasks, @Nullable ExecutorService pool) throws IOException {
        this.tasks = tasks;
        this.pool = pool;
        Random random = new Random(1);
        for (int i = 0; i < orders.length; i++) {
            List<Line> lines = new ArrayList<>();
            for (int line = random.nextInt(8); line >= 0; line--) {
                String sku = "sku-" + random.nextInt(100_000);
                lines.add(new Line(sku, 1 + random.nextInt(5), random.nextInt(400) / 4.0, List.of("new", "t" + line)));
            }
            orders[i] = new Order(i, "Customer \"" + i + '"', random.nextBoolean(), Map.of("city", "Zürich"), lines);
        }
        if (pool != null) {
            trips(1);
        }
    }

    @Override
    public long iterate() throws Exception {
        if (pool == null) {
            return trips(TRIPS);
        }
        List<Future<Long>> others = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            others.add(pool.submit(() -> trips(TRIPS / tasks)));
        }
        long digest = 0;
        for (Future<Long> other : others) {
            digest += other.get();
        }
        return digest;
    }

    private long trips(int count) throws IOException {
        long digest = 0;
        for (int i = 0; i < count; i++) {
            byte[] json = mapper.writeValueAsBytes(orders);
            digest += json.length + mapper.readValue(json, Order[].class).length;
        }
        return digest;
    }
}
