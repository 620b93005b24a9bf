package dev.pgo.collector.internal.jdk;

/** {@code java.lang.LiveStackFrame}, a stack frame that also shows its local variables. */
public interface LangLiveStackFrame extends StackWalker.StackFrame {
    @SuppressWarnings("DoNotCallSuggester") // An interface cannot declare it native.
    static StackWalker getStackWalker() {
        throw new UnsupportedOperationException();
    }

    Object[] getLocals();

    /** A local variable that holds no reference. It is as wide as the machine's words. */
    abstract class PrimitiveSlot {
        public native int size();

        public native int intValue();

        public native long longValue();
    }
}
