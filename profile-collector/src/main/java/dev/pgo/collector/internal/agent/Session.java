package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.counts.Measurement;
import dev.pgo.collector.internal.counts.RuntimeLink;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.plumbing.CommandLines;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives the chosen classes their probes, reads the counts, and takes the probes out again. A session lasts for a JVM's whole run or for one window, and a JVM has one at a time. */
final class Session {
    final AgentOptions options;
    final Measurement measurement;

    private final Instrumentation jvm;
    private final RuntimeLink link;
    private final ClassFilter filter;
    private final Transformer transformer;
    private volatile @Nullable JdkTransformer jdk;

    /** The classes that the JVM refused to change. They have no probes, although the transformer made records for them. */
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    // Read now, since the host may later forbid reading properties.
    private final String mainAndArguments = System.getProperty("sun.java.command", "");
    private final String classPath = System.getProperty("java.class.path", "");

    Session(AgentOptions options, Instrumentation jvm, RuntimeLink link, boolean isWindow) {
        this.options = options;
        this.jvm = jvm;
        this.link = link;
        measurement = new Measurement(options, jvm);
        filter = new ClassFilter(options, jvm, measurement.caveats);
        transformer = new Transformer(filter, measurement, isWindow);
    }

    /** Instruments the classes that are loaded, as those of an AOT cache are before any agent, and all that follow. */
    void start() {
        link.begin(measurement, options.excludedThreads());
        if (options.jdk()) {
            jdk = JdkTransformer.install(jvm, filter, measurement);
        }
        // Transformers that can retransform run last. A coverage agent must see the class files as they are on disk.
        jvm.addTransformer(transformer, true);
        if (measurement.tests != null) {
            TestStart.markBoundaries(jvm, measurement.tests);
        }
        List<Class<?>> loaded = filter.loaded();
        instrument(loaded);
        if (!loaded.isEmpty() && transformer.remembers()) {
            // A class that was loading meanwhile may have missed both the new transformer and the list of loaded ones.
            instrument(unseen());
        }
    }

    RunningFrames runningFrames() {
        return new RunningFrames(jvm);
    }

    /** Lists as skipped any class that has loaded without passing the transformer. Only for a window. */
    void noteUnseen() {
        for (Class<?> type : unseen()) {
            skip(type, "it was loaded where the JVM calls no agent, such as inside another agent");
        }
    }

    /** Gives the classes their own code back and frees the counters. Returns how many classes kept their probes. */
    int stop() {
        jvm.removeTransformer(transformer);
        try {
            Set<Class<?>> done = Collections.newSetFromMap(new IdentityHashMap<>());
            JdkTransformer installed = jdk;
            int kept = installed == null ? 0 : installed.remove();
            // The second round finds the classes that were still loading during the first.
            for (int round = 0; round < 2; round++) {
                List<Class<?>> changed = new ArrayList<>();
                for (Class<?> type : filter.loaded()) {
                    if (transformer.saw(type.getName()) && done.add(type)) {
                        changed.add(type);
                    }
                }
                for (Class<?> type : Retransformer.apply(jvm, changed).keySet()) {
                    kept += refused.contains(StableNames.of(type.getName())) ? 0 : 1;
                }
            }
            return kept;
        } finally {
            measurement.release();
            link.end();
        }
    }

    /** Returns the counts so far, with no time or labels. */
    Profile snapshot() {
        filter.noteUnreachable();
        JdkTransformer installed = jdk;
        if (installed != null) {
            installed.noteUnseen();
        }
        Profile profile = measurement.snapshot(Header.builder(Toolchain.JVM)
                .producer(ProfileWriter.PRODUCER)
                .command(command())
                .jdk(options.jdk()));
        if (refused.isEmpty()) {
            return profile;
        }
        List<MethodProfile> measured = new ArrayList<>();
        for (MethodProfile method : profile.methods()) {
            if (method.counts().total() > 0
                    || !refused.contains(JvmName.assume(method.name()).owner())) {
                measured.add(method);
            }
        }
        return Profile.of(profile.header(), measured, profile.skipped());
    }

    /** Returns the profile with its span of time, unless the options fix one, and their labels. */
    static Profile stamped(Profile profile, AgentOptions options, Instant from, Instant to) {
        Instant fixed = options.time();
        Instant end = to.isBefore(from) ? from : to;
        return profile.withHeader(profile.header().toBuilder()
                .time(fixed == null ? from : fixed, fixed == null ? end : fixed)
                .labels(options.labels())
                .build());
    }

    /** Returns the profile marked as a {@link Facts#EXCERPT} of the given kind and length. */
    static Profile excerpt(Profile profile, String kind, Duration length) {
        Header header = profile.header();
        return profile.withHeader(header.toBuilder()
                .facts(Conditions.withLength(header.facts().with(Facts.EXCERPT, Map.of(kind, "yes")), length))
                .build());
    }

    /** Unlike {@link Instant#now}, this loads no classes of time zones. */
    static Instant now() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    String mainClassOrJar() {
        List<String> main = CommandLines.main(command());
        return main.isEmpty() ? "java" : main.get(main.size() - 1);
    }

    /** The launcher joins the words with spaces. With {@code -jar} the class path is the jar, whose path may have some. */
    private List<String> command() {
        boolean isJar = !classPath.isEmpty() && (mainAndArguments + " ").startsWith(classPath + " ");
        List<String> words = new ArrayList<>(isJar ? List.of("java", "-jar", classPath) : List.of("java"));
        for (String word :
                mainAndArguments.substring(isJar ? classPath.length() : 0).split(" ", -1)) {
            if (!word.isEmpty()) {
                words.add(word);
            }
        }
        return CommandLines.summarize(words);
    }

    private void instrument(List<Class<?>> classes) {
        for (Map.Entry<Class<?>, Throwable> failure :
                Retransformer.apply(jvm, classes).entrySet()) {
            skip(
                    failure.getKey(),
                    "it was loaded before the agent, and the JVM refused to change it (" + failure.getValue() + ")");
        }
    }

    private List<Class<?>> unseen() {
        List<Class<?>> unseen = new ArrayList<>();
        for (Class<?> type : filter.loaded()) {
            if (!transformer.saw(type.getName()) && !refused.contains(StableNames.of(type.getName()))) {
                unseen.add(type);
            }
        }
        return unseen;
    }

    private void skip(Class<?> type, String reason) {
        String name = StableNames.of(type.getName());
        refused.add(name);
        measurement.caveats.skip(name, reason);
    }
}
