package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The calls that were under way when a window's classes had been instrumented. The JVM lets such a call finish in the
 * code that it began in, which has no probes.
 */
final class RunningFrames {
    private static final String CONTAINERS = "jdk.internal.vm";
    private static final int MOST_THREADS = 20_000;
    private static final int MOST_NAMED = 5;
    private static final String NOT_COUNTED =
            "it was already running when the window began, and a running call cannot be switched";

    private final IdentityHashMap<Thread, StackTraceElement[]> stacks = new IdentityHashMap<>();
    private final List<String> notes = new ArrayList<>();

    RunningFrames(Instrumentation jvm) {
        // From JDK 21 these stacks have hidden frames, which the ones that they are later compared with lack.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            stacks.put(thread, thread.getStackTrace());
        }
        if (Runtime.version().feature() >= 21) {
            addVirtualThreads(jvm);
        }
    }

    /**
     * Returns the window's profile with those calls accounted for. A method with no counts is listed as skipped in place
     * of its record. One that has the counts of later calls keeps them: it is listed too if the call has outlasted the
     * window, and otherwise named in a note.
     */
    Profile marked(Profile profile) {
        Map<String, List<MethodProfile>> overloads = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            JvmName name = JvmName.assume(method.name());
            overloads
                    .computeIfAbsent(name.withoutSignature(), key -> new ArrayList<>())
                    .add(method);
        }
        Set<String> running = new HashSet<>();
        Set<String> lasting = new HashSet<>();
        stacks.forEach((thread, then) -> {
            StackTraceElement[] now = thread.getStackTrace();
            boolean same = true;
            for (int depth = 1; depth <= then.length; depth++) {
                StackTraceElement frame = then[then.length - depth];
                same &= depth <= now.length && nameOf(frame).equals(nameOf(now[now.length - depth]));
                for (MethodProfile method : at(frame, overloads.getOrDefault(nameOf(frame), List.of()))) {
                    running.add(method.name());
                    if (same) {
                        lasting.add(method.name());
                    }
                }
            }
        });
        List<MethodProfile> records = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>(profile.skipped());
        Set<String> finished = new TreeSet<>();
        for (MethodProfile method : profile.methods()) {
            if (running.contains(method.name()) && method.counts().total() == 0) {
                skipped.add(new Skipped(method.name(), NOT_COUNTED));
                continue;
            }
            records.add(method);
            if (lasting.contains(method.name())) {
                skipped.add(new Skipped(method.name(), NOT_COUNTED + "; only its later calls are counted"));
            } else if (running.contains(method.name())) {
                finished.add(JvmName.assume(method.name()).withoutSignature());
            }
        }
        List<String> all = new ArrayList<>(profile.header().notes());
        all.addAll(notes);
        if (!finished.isEmpty()) {
            List<String> named = new ArrayList<>(finished).subList(0, Math.min(MOST_NAMED, finished.size()));
            all.add("Calls that were under way when the window began are not counted, though later ones are: "
                    + String.join(", ", named)
                    + (finished.size() > named.size() ? " and " + (finished.size() - named.size()) + " more." : "."));
        }
        return Profile.of(profile.header().toBuilder().notes(all).build(), records, skipped);
    }

    private static String nameOf(StackTraceElement frame) {
        return StableNames.of(frame.getClassName() + '.' + frame.getMethodName());
    }

    /** A frame has no descriptor, so its line tells overloads apart. Without lines it stands for them all. */
    private static List<MethodProfile> at(StackTraceElement frame, List<MethodProfile> overloads) {
        List<MethodProfile> nearest = overloads;
        int best = 0;
        for (MethodProfile method : overloads) {
            for (Block block : method.shape().blocks()) {
                if (block.line() > best && block.line() <= frame.getLineNumber()) {
                    best = block.line();
                    nearest = new ArrayList<>(List.of(method));
                } else if (best > 0 && block.line() == best) {
                    nearest.add(method);
                }
            }
        }
        return nearest;
    }

    /** No public call lists virtual threads. */
    private void addVirtualThreads(Instrumentation jvm) {
        try {
            Map<String, Set<Module>> exports =
                    Map.of(CONTAINERS, Set.of(getClass().getModule()));
            jvm.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
            Class<?> container = Class.forName(CONTAINERS + ".ThreadContainer");
            List<Object> todo = new ArrayList<>();
            todo.add(Class.forName(CONTAINERS + ".ThreadContainers")
                    .getMethod("root")
                    .invoke(null));
            while (!todo.isEmpty()) {
                Object next = todo.remove(todo.size() - 1);
                todo.addAll(((Stream<?>) container.getMethod("children").invoke(next)).toList());
                Iterator<?> threads =
                        ((Stream<?>) container.getMethod("threads").invoke(next)).iterator();
                while (threads.hasNext()) {
                    if (stacks.size() >= MOST_THREADS) {
                        notes.add("Only 20,000 threads were searched for methods that were already running.");
                        return;
                    }
                    stacks.computeIfAbsent((Thread) threads.next(), Thread::getStackTrace);
                }
            }
        } catch (ReflectiveOperationException e) {
            notes.add("Virtual threads could not be searched for methods that were already running (" + e + ").");
        }
    }
}
