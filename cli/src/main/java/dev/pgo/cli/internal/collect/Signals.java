package dev.pgo.cli.internal.collect;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes Ctrl-C, SIGTERM and SIGHUP on to the command and all that it started, as a terminal would. {@code pgo} itself
 * stays, to write the profile when they have ended.
 */
public final class Signals {
    private static final Path OWN_STATUS = Path.of("/proc/self/stat");
    private static final int SIGNALLED = 128;

    private final List<ProcessHandle> signalled = new CopyOnWriteArrayList<>();
    private volatile @Nullable Process command;
    private volatile int status;
    private final AtomicInteger count = new AtomicInteger();

    /** Takes the signals over for the rest of this JVM's life. */
    public Signals() {
        handle("INT", 2);
        handle("TERM", 15);
        handle("HUP", 1);
    }

    /** Returns the exit status that a shell gives for the signal received, or 0 if there was none. */
    public int status() {
        return status;
    }

    int count() {
        return count.get();
    }

    void forwardTo(Process process) {
        command = process;
        if (status != 0) {
            process.destroy();
        }
    }

    /** Returns whether a process that was signalled is still running, as a JVM may be after its start script died. */
    boolean anyStillEnding() {
        return signalled.stream().anyMatch(ProcessHandle::isAlive);
    }

    // By reflection, because javac's warning about sun.misc cannot be suppressed.
    private void handle(String name, int number) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Consumer<Object> action = ignored -> received(name, number);
            MethodHandle accept = MethodHandles.publicLookup()
                    .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            MethodHandleProxies.asInterfaceInstance(handler, accept));
        } catch (InvocationTargetException e) {
            // This system has no such signal.
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void received(String name, int number) {
        status = SIGNALLED + number;
        count.incrementAndGet();
        Process process = command;
        if (process == null) {
            return;
        }
        List<ProcessHandle> tree = new ArrayList<>(process.descendants().toList());
        tree.add(process.toHandle());
        signalled.addAll(tree);
        if (name.equals("INT") && isInForeground()) {
            return;
        }
        List<String> kill = new ArrayList<>(List.of("sh", "-c", "kill -s " + name + " \"$@\"", "sh"));
        tree.forEach(member -> kill.add(Long.toString(member.pid())));
        try {
            new ProcessBuilder(kill).start();
        } catch (IOException e) {
            tree.forEach(ProcessHandle::destroy);
        }
    }

    /** A terminal sends Ctrl-C to its whole foreground group, and a second one makes many programs quit at once. */
    private static boolean isInForeground() {
        try {
            String stat = Files.readString(OWN_STATUS, StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return fields[2].equals(fields[5]); // the process group, and the terminal's
        } catch (IOException e) {
            return true;
        }
    }
}
