package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.LangLiveStackFrame;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the exit status from within a shutdown hook. The JDK keeps it only in the argument of {@code Shutdown.exit}. */
public final class PgoExit implements Consumer<StackWalker.StackFrame> {
    private @Nullable Integer status;

    private PgoExit() {}

    /** Returns the status that this thread is exiting with, or null if the JVM ends because its last thread did. */
    public static @Nullable Integer status() {
        PgoExit search = new PgoExit();
        LangLiveStackFrame.getStackWalker().forEach(search);
        return search.status;
    }

    @Override
    public void accept(StackWalker.StackFrame frame) {
        if (frame.getClassName().equals("java.lang.Shutdown")
                && frame.getMethodName().equals("exit")
                && ((LangLiveStackFrame) frame).getLocals()[0] instanceof LangLiveStackFrame.PrimitiveSlot slot) {
            status = slot.size() == Integer.BYTES ? slot.intValue() : (int) slot.longValue();
        }
    }
}
