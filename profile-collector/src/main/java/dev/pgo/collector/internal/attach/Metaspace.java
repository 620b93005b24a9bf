package dev.pgo.collector.internal.attach;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a window that might not fit under a JVM's {@code -XX:MaxMetaspaceSize}, since a JVM whose metaspace is full
 * can load no more classes of its own.
 *
 * <p>A window loads the agent, and makes two new versions of each measured class: with probes, and restored. The sizes
 * here are about one and a half times what that took in H2 and Rhino, on JDK 17 and 25.
 */
public final class Metaspace {
    private static final long MIB = 1 << 20;
    private static final long AGENT = 3 * MIB;
    private static final long PER_CLASS = 32 << 10;
    private static final long JDK_BASE = 16 * MIB;
    private static final long PER_JDK_CLASS = 10 << 10;

    /** Where classes are larger than usual, their new versions take this many times what they take now. */
    private static final long GROWTH = 4;

    private static final Pattern LIMIT = Pattern.compile("MaxMetaspaceSize: +(\\d+) bytes");
    private static final Pattern COMMITTED = Pattern.compile("reserved, +(\\d+) bytes");

    /** A line of the class hierarchy is {@code |--NAME/LOADER}. Hidden classes, which get no probes, have two slashes. */
    private static final Pattern CLASS = Pattern.compile("(?m)^[| -]*([^/\\s]+)/[^/\\n]*$");

    private static final Pattern JDK_CLASS = Pattern.compile("(java|jdk|sun|com\\.sun)\\..*");
    private static final String OWN_CLASSES = "dev.pgo.collector.internal.";

    private final Predicate<String> isChosen;
    private final boolean hasIncludes;
    private final boolean countsJdk;

    /** Describes a window by its options. Only an include can choose a class of the JDK. */
    public Metaspace(Predicate<String> isChosen, boolean hasIncludes, boolean countsJdk) {
        this.isChosen = isChosen;
        this.hasIncludes = hasIncludes;
        this.countsJdk = countsJdk;
    }

    void requireRoom(long pid, Path socket) throws IOException {
        String report = ask(socket, "VM.metaspace basic scale=1");
        Matcher limit = LIMIT.matcher(report);
        if (!limit.find()) {
            return;
        }
        long committed = COMMITTED
                .matcher(report)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .max()
                .orElse(0);
        long free = Long.parseUnsignedLong(limit.group(1)) - committed;
        long needed = needed(
                CLASS.matcher(ask(socket, "VM.class_hierarchy"))
                        .results()
                        .map(found -> found.group(1))
                        .toList(),
                committed);
        if (Long.compareUnsigned(needed, free) > 0) {
            throw new ProfileException(
                    "process " + pid + " has " + free / MIB + " MB of metaspace left, and this window may take "
                            + (needed + MIB - 1) / MIB + " MB",
                    "Nothing was loaded into it. " + (countsJdk ? "Leave out --jdk, measure" : "Measure")
                            + " fewer classes with --include, or start it with a larger -XX:MaxMetaspaceSize.");
        }
    }

    private long needed(List<String> loaded, long committed) {
        if (loaded.contains(OWN_CLASSES + "agent.RunWriter")) {
            // It started with the agent, so a window changes no class.
            return MIB;
        }
        long inJdk = loaded.stream().filter(JDK_CLASS.asMatchPredicate()).count();
        long measured = loaded.stream()
                .filter(name -> !name.startsWith(OWN_CLASSES))
                .filter(name -> isChosen.test(name)
                        && (hasIncludes || !JDK_CLASS.matcher(name).matches()))
                .count();
        return AGENT
                + measured * Math.max(PER_CLASS, GROWTH * committed / Math.max(1, loaded.size()))
                + (countsJdk ? JDK_BASE + inJdk * PER_JDK_CLASS : 0);
    }

    /**
     * Runs a diagnostic command, as {@code jcmd} does. It runs no Java code in the JVM. Every request that the public
     * attach API offers does, and even reading the properties loads half a megabyte of classes.
     */
    private static String ask(Path socket, String command) throws IOException {
        try (SocketChannel jvm = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            // The protocol's version, the operation and three arguments, each ended by a zero.
            jvm.write(ByteBuffer.wrap(
                    String.join("\0", "1", "jcmd", command, "", "", "").getBytes(StandardCharsets.UTF_8)));
            return new String(Channels.newInputStream(jvm).readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
