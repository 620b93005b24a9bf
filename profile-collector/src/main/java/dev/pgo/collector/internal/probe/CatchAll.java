package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.plan.ConstructorFlow.State;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Counts the exceptions that leave a method, with a last handler over just the code where they matter:
 *
 * <pre>catch (any) { counters[position]++; throw it; }</pre>
 *
 * A constructor may need two, for the code before and after it initialises {@code this}.
 */
final class CatchAll {
    private record Range(Label start, Label end, boolean uninitialised) {}

    private final Assembler assembler;
    private final MeterProbes meter;
    private final List<Range> ranges = new ArrayList<>();
    private @Nullable Label start;
    private State state = State.READY;

    CatchAll(Assembler assembler, MeterProbes meter) {
        this.meter = meter;
        this.assembler = assembler;
    }

    /** Covers the code from here on. */
    void open(State now) {
        if (start == null && now != State.UNREACHABLE) {
            start = new Label();
            state = now;
            assembler.out.visitLabel(start);
        }
    }

    /** Stops covering if the same handler will not do for the code from here on. */
    void closeUnless(State now) {
        if (now != state) {
            close();
        }
    }

    void close() {
        if (start != null) {
            Label end = new Label();
            assembler.out.visitLabel(end);
            ranges.add(new Range(start, end, state == State.UNINITIALISED));
            start = null;
        }
    }

    /** Writes the handlers and their table entries, which must come after all others. */
    void finish(FrameWriter frames) {
        close();
        @Nullable Label[] handlers = new Label[2];
        for (Range range : ranges) {
            int kind = range.uninitialised ? 1 : 0;
            Label handler = handlers[kind];
            if (handler == null) {
                handler = new Label();
                handlers[kind] = handler;
                assembler.out.visitLabel(handler);
                frames.catchAll(range.uninitialised);
                assembler.countPosition();
                meter.charge(0);
                assembler.out.visitInsn(Opcodes.ATHROW);
            }
            assembler.out.visitTryCatchBlock(range.start, range.end, handler, null);
        }
    }
}
