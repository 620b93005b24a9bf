package dev.pgo.interop.internal.jfr;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.format.Unread;
import dev.pgo.interop.internal.tally.SampleTally;
import dev.pgo.interop.internal.tally.SampleTally.Frame;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/** Reads a recording's stack samples, through the JDK's parser. A call's offset is its bci. */
final class JfrReader {
    private static final String WALL_CLOCK = "profiler.WallClockSample";

    /** The kinds of sample, of which the first that a recording has is taken: two kinds would count its time twice. */
    private static final List<String> EVENTS = List.of("jdk.ExecutionSample", "jdk.CPUTimeSample", WALL_CLOCK);

    /** What async-profiler gives as the descriptor of a native function. */
    private static final String NATIVE = "()L;";

    /** So many distinct stacks are counted before they are added up, which lets go of the chunks behind. */
    private static final int BATCH = 10_000;

    private final String name;
    private final NameBudget budget;
    private final SampleTally tally = new SampleTally();
    // The parser hands out one object for each stack or method of a chunk, and neither overrides equals.
    private final Map<RecordedStackTrace, Long> stacks = new LinkedHashMap<>();
    private final IdentityHashMap<RecordedMethod, String> names = new IdentityHashMap<>();
    private final Set<String> kindsSeen = new HashSet<>();
    private final String kind;
    private long events;
    private long samples;

    private JfrReader(String name, long size, String kind) {
        this.name = name;
        this.budget = new NameBudget(size);
        this.kind = kind;
    }

    /** Reads a plain file, which messages call by the given name. */
    static Profile read(String name, Path file) throws IOException {
        Chunks chunks = Chunks.check(name, file);
        JfrReader reader = new JfrReader(name, Files.size(file), EVENTS.get(0)).readChunks(file, chunks);
        List<String> kinds = EVENTS.stream().filter(reader.kindsSeen::contains).toList();
        if (!kinds.isEmpty() && !kinds.get(0).equals(reader.kind)) {
            reader = new JfrReader(name, Files.size(file), kinds.get(0)).readChunks(file, chunks);
        }
        Unread unread = new Unread();
        kinds.stream().skip(1).forEach(other -> unread.add("its " + other + " events, and took " + kinds.get(0)));
        Header header = Header.builder(Toolchain.JFR)
                .dialect(reader.kind.equals(WALL_CLOCK) ? "wall/count" : "")
                .producer("JDK Flight Recorder")
                .time(chunks.start(), chunks.end())
                .samples(reader.samples)
                .notes(
                        reader.samples > 0
                                ? unread.notes("recording")
                                : List.of("The recording has no samples of stacks."))
                .build();
        return Profile.of(header, reader.tally.records(), List.of());
    }

    /** The parser keeps one chunk's constants for the next, which may be another JVM's. So it gets one at a time. */
    private JfrReader readChunks(Path file, Chunks chunks) throws IOException {
        if (chunks.sizes().size() == 1) {
            readEvents(file);
            return this;
        }
        Path copy = Files.createTempFile("pgo", null);
        try (FileChannel whole = FileChannel.open(file)) {
            for (long size : chunks.sizes()) {
                try (FileChannel chunk = FileChannel.open(copy, StandardOpenOption.WRITE)) {
                    chunk.truncate(size).transferFrom(whole, 0, size);
                }
                readEvents(copy);
            }
            return this;
        } finally {
            Files.delete(copy);
        }
    }

    private void readEvents(Path file) {
        try (RecordingFile recording = new RecordingFile(file)) {
            for (; recording.hasMoreEvents(); events++) {
                RecordedEvent event = recording.readEvent();
                String type = event.getEventType().getName();
                if (EVENTS.contains(type) && event.getStackTrace() != null) {
                    kindsSeen.add(type);
                    if (type.equals(kind)) {
                        // One event stands for all the samples of a thread that has not moved.
                        long count = type.equals(WALL_CLOCK) ? Math.max(1, event.getInt("samples")) : 1;
                        stacks.merge(event.getStackTrace(), count, Long::sum);
                    }
                }
                if (stacks.size() == BATCH) {
                    addStacks();
                }
            }
            addStacks();
        } catch (ProfileException e) {
            throw e;
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            // The parser has no exception of its own for bad input.
            throw Chunks.damaged(place(), "the JDK cannot parse it");
        }
    }

    private void addStacks() {
        stacks.forEach((stack, count) -> {
            List<Frame> frames = new ArrayList<>();
            for (RecordedFrame frame : stack.getFrames()) {
                // Hidden methods, such as those of a lambda's class, have another name in each run.
                RecordedMethod method = frame.getMethod();
                if (method != null && !method.isHidden()) {
                    String called = names.computeIfAbsent(method, this::nameOf);
                    frames.add(new Frame(called, "", 0, frame.getBytecodeIndex(), Math.max(0, frame.getLineNumber())));
                }
            }
            tally.stack(frames, count);
            samples += frames.isEmpty() ? 0 : count;
        });
        stacks.clear();
        names.clear();
    }

    private String nameOf(RecordedMethod method) {
        String descriptor = method.getDescriptor();
        String owner = method.getType().getName();
        String full =
                (owner.isEmpty() ? "" : owner + ".") + method.getName() + (descriptor.equals(NATIVE) ? "" : descriptor);
        if (full.length() > Limits.TEXT_LENGTH || !budget.spend(full.length())) {
            throw Chunks.damaged(place(), NameBudget.EXCEEDED);
        }
        return full;
    }

    private String place() {
        return name + ": event " + (events + 1);
    }
}
