package dev.pgo.collector.internal.jdk;

import org.jspecify.annotations.Nullable;

/** Two intrinsics of {@code java.lang.invoke.MethodHandleImpl}. */
public final class InvokeMethodHandleImpl {
    private InvokeMethodHandleImpl() {}

    /** Returns true only in optimised code, and only for a value that was a constant when that was compiled. */
    public static native boolean isCompileConstant(@Nullable Object value);

    /** Tallies a condition. Optimised code instead deoptimises on an outcome whose tally was 0 when it was compiled. */
    public static native boolean profileBoolean(boolean condition, int[] tallies);
}
