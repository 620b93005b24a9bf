package dev.pgo.interop.internal.jfr;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.tally.SampleTally;
import dev.pgo.interop.internal.tally.SampleTally.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/** Reads a recording's {@code jdk.ExecutionSample} events, through the JDK's parser. A call's offset is its bci. */
public final class JfrReader {
    private static final String EVENT = "jdk.ExecutionSample";

    /** So many distinct stacks are counted before they are added up, which lets go of the chunks behind. */
    private static final int BATCH = 10_000;

    private final String name;
    private final NameBudget budget;
    private final SampleTally tally = new SampleTally();
    // The parser hands out one object for each stack or method of a chunk, and neither overrides equals.
    private final Map<RecordedStackTrace, Long> stacks = new LinkedHashMap<>();
    private final IdentityHashMap<RecordedMethod, String> names = new IdentityHashMap<>();
    private long events;
    private long samples;

    private JfrReader(String name, long size) {
        this.name = name;
        this.budget = new NameBudget(size);
    }

    /** Reads a plain file, which messages call by the given name. */
    public static Profile read(String name, Path file) throws IOException {
        Chunks chunks = Chunks.check(name, file);
        JfrReader reader = new JfrReader(name, Files.size(file));
        reader.readEvents(file);
        Header header = Header.builder(Toolchain.JFR)
                .producer("JDK Flight Recorder")
                .time(chunks.start(), chunks.end())
                .samples(reader.samples)
                .notes(reader.samples > 0 ? List.of() : List.of("The recording has no " + EVENT + " events."))
                .build();
        return Profile.of(header, reader.tally.records(), List.of());
    }

    /** Reads a pipe or what was gzipped, by way of a temporary file: the JDK's parser takes no stream. */
    public static Profile read(String name, InputStream in) throws IOException {
        Path copy = Files.createTempFile("pgo", ".jfr");
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return read(name, copy);
        } finally {
            Files.delete(copy);
        }
    }

    private void readEvents(Path file) {
        try (RecordingFile recording = new RecordingFile(file)) {
            for (; recording.hasMoreEvents(); events++) {
                RecordedEvent event = recording.readEvent();
                if (event.getEventType().getName().equals(EVENT) && event.getStackTrace() != null) {
                    stacks.merge(event.getStackTrace(), 1L, Long::sum);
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
        String full = method.getType().getName() + "." + method.getName() + method.getDescriptor();
        if (full.length() > Limits.TEXT_LENGTH || !budget.spend(full.length())) {
            throw Chunks.damaged(place(), NameBudget.EXCEEDED);
        }
        return full;
    }

    private String place() {
        return name + ": event " + (events + 1);
    }
}
