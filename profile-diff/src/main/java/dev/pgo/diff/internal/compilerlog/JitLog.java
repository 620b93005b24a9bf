package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordingFile;

/**
 * What HotSpot did to the methods of interest, from a JFR recording. Only each method's last compilation by the top
 * tier counts for inlining: that is the code which the run went on with. Memory follows the code, not the events.
 */
final class JitLog {
    private static final int TOP_TIER = Decisions.Tiers.TOP;

    private static final String SWITCH =
            "Record a run without the agent, with -XX:StartFlightRecording:filename=LOG.jfr,"
                    + "+jdk.CompilerInlining#enabled=true,+jdk.Compilation#threshold=0ms.";

    /** What the compiler did about one callee at one call. */
    record Attempt(boolean inlined, String reason) {
        boolean isDirect() {
            return !reason.equals("virtual call") && !reason.equals("no static binding");
        }
    }

    /** How often a guess failed, and the first place where it did. */
    record Trap(int offset, int line, int times) {}

    /** By caller, offset and callee. */
    final Map<String, Map<Integer, Map<String, Attempt>>> calls = new TreeMap<>();

    final Map<String, Integer> tiers = new TreeMap<>();

    /** By method and reason. */
    final Map<String, Map<String, Trap>> traps = new HashMap<>();

    private final Predicate<String> wanted;
    private final Map<String, Long> lastCompilation = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private long quickest = Long.MAX_VALUE;
    private boolean hasInlining;

    JitLog(Path log, Predicate<String> wanted) {
        this.wanted = wanted;
        for (Path file : LogFiles.find(log, ".jfr")) {
            // The events of a compilation come before the one that tells its tier, and ids start anew in each file.
            lastCompilation.clear();
            forEachEvent(file, this::survey);
            Set<Long> last = new HashSet<>(lastCompilation.values());
            forEachEvent(file, event -> {
                if (type(event).equals("jdk.CompilerInlining") && last.contains(event.getLong("compileId"))) {
                    inlining(event);
                }
            });
        }
        if (!hasInlining) {
            throw new ProfileException(log + ": it has no jdk.CompilerInlining events", SWITCH);
        }
        // Most compilations take under 10 ms, and the JDK's own settings keep only those of 100 ms or more.
        if (quickest >= 100) {
            throw new ProfileException(log + ": it lacks the jdk.Compilation events of quick compilations", SWITCH);
        }
    }

    private static void forEachEvent(Path file, Consumer<RecordedEvent> action) {
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                action.accept(recording.readEvent());
            }
        } catch (IOException | RuntimeException | InternalError e) {
            // The JDK's parser throws all three on a damaged file.
            throw new ProfileException(file + ": it is no whole JFR recording", SWITCH, e);
        }
    }

    private void survey(RecordedEvent event) {
        switch (type(event)) {
            case "jdk.CompilerInlining" -> hasInlining = true;
            case "jdk.Compilation" -> compilation(event);
            case "jdk.Deoptimization" -> {
                String method = name(event.getValue("method"));
                if (wanted.test(method)) {
                    int line = Math.max(0, event.getInt("lineNumber"));
                    traps.computeIfAbsent(method, name -> new HashMap<>())
                            .merge(
                                    event.getString("reason"),
                                    new Trap(event.getInt("bci"), line, 1),
                                    (first, next) -> new Trap(first.offset, first.line, first.times + 1));
                }
            }
            default -> {}
        }
    }

    private void compilation(RecordedEvent event) {
        quickest = Math.min(quickest, event.getDuration().toMillis());
        // The JDK spells the field so.
        if (!event.getBoolean(event.hasField("succeded") ? "succeded" : "succeeded")) {
            return;
        }
        String method = name(event.getValue("method"));
        int tier = event.getInt("compileLevel");
        reached(method, tier);
        if (tier == TOP_TIER) {
            lastCompilation.merge(method + event.getBoolean("isOsr"), event.getLong("compileId"), Math::max);
        }
    }

    private void inlining(RecordedEvent event) {
        RecordedObject target = event.getValue("callee");
        String callee = name(target.getString("type"), target.getString("name"), target.getString("descriptor"));
        String caller = name(event.getValue("caller"));
        boolean inlined = event.getBoolean("succeeded");
        if (inlined) {
            reached(callee, TOP_TIER);
        }
        if (wanted.test(caller)) {
            calls.computeIfAbsent(caller, name -> new TreeMap<>())
                    .computeIfAbsent(event.getInt("bci"), offset -> new TreeMap<>())
                    .merge(
                            shared(callee),
                            new Attempt(inlined, shared(String.valueOf(event.getString("message")))),
                            (old, other) -> old.inlined || !other.isDirect() ? old : other);
        }
    }

    private void reached(String method, int tier) {
        if (wanted.test(method)) {
            // Tier 1 is as final as tier 4: the method is too simple to gain from it.
            tiers.merge(method, tier == 1 ? TOP_TIER : tier, Math::max);
        }
    }

    private String shared(String text) {
        return texts.computeIfAbsent(text, first -> first);
    }

    private static String type(RecordedEvent event) {
        return event.getEventType().getName();
    }

    private static String name(RecordedMethod method) {
        return method == null ? "" : name(method.getType().getName(), method.getName(), method.getDescriptor());
    }

    /** The classes that the JVM makes up have other numbers in each run. */
    private static String name(String type, String method, String descriptor) {
        boolean madeUp = type.contains("Lambda");
        String owner = madeUp ? type.replaceFirst("(\\$\\$Lambda|LambdaForm\\$[A-Z]+).*", "$1") : type;
        return owner.replace('/', '.') + '.' + method + descriptor;
    }
}
