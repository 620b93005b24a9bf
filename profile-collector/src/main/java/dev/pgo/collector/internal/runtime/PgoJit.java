package dev.pgo.collector.internal.runtime;

import static dev.pgo.collector.internal.jdk.InvokeMethodHandleImpl.isCompileConstant;
import static dev.pgo.collector.internal.jdk.InvokeMethodHandleImpl.profileBoolean;

import dev.pgo.collector.internal.jdk.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Prunes a path of a shared probe site by site. The JIT keeps one profile for all copies of an inlined method, so it
 * would compile every site's rare path as if it were common. The build puts this class in {@code java.lang.invoke}.
 */
public final class PgoJit {
    private static final int[] NEVER_TRUE = {1, 0};

    private PgoJit() {}

    /**
     * Makes the code from here on a deoptimisation, in optimised code that knew {@code site} as a constant but not yet
     * {@code state}. Anywhere else it does nothing.
     */
    @ForceInline
    @SuppressWarnings("ShortCircuitBoolean") // A branch would get a shared profile too.
    public static void pruneUntilSet(@Nullable Object site, @Nullable Object state) {
        profileBoolean(isCompileConstant(site) & (isCompileConstant(state) ^ true), NEVER_TRUE);
    }

    /** Returns whether this is optimised code that has the object as a constant. */
    @ForceInline
    public static boolean knows(@Nullable Object object) {
        return isCompileConstant(object);
    }

    /** Forgets the tally that the interpreter makes when it takes over after such a deoptimisation. */
    @ForceInline
    public static void rearm() {
        if (NEVER_TRUE[1] != 0) {
            NEVER_TRUE[1] = 0;
        }
    }
}
