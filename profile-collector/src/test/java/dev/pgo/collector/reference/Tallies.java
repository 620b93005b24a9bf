package dev.pgo.collector.reference;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The reference counter's runtime: one atomic for each entry, block, edge and receiver, under a readable key. */
public final class Tallies {
    private static final Map<String, AtomicLong> COUNTS = new ConcurrentHashMap<>();

    private Tallies() {}

    public static void entry(String method) {
        add(method + " entry");
    }

    /** The previous block is negative unless control came straight from its end. */
    public static void block(String method, int previous, int block) {
        add(method + " block " + block);
        if (previous >= 0) {
            add(method + " edge " + previous + " " + block);
        }
    }

    public static void receiver(Object receiver, String method, int call) {
        if (receiver != null) {
            Class<?> type = receiver.getClass();
            add(method + " call " + call + " " + family(Proxy.isProxyClass(type) ? "$Proxy" : type.getTypeName()));
        }
    }

    /** Gives all lambdas of one class one name, and all proxies another. */
    public static String family(String type) {
        int lambda = type.indexOf("$$Lambda");
        return lambda >= 0 ? type.substring(0, lambda) + " lambda" : type.startsWith("$Proxy") ? "proxy" : type;
    }

    static void write(Path file) throws IOException {
        Files.write(
                file,
                COUNTS.entrySet().stream()
                        .map(count -> count.getKey() + "\t" + count.getValue())
                        .toList());
    }

    private static void add(String key) {
        COUNTS.computeIfAbsent(key, any -> new AtomicLong()).incrementAndGet();
    }
}
