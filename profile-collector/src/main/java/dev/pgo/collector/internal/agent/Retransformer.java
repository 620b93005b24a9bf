package dev.pgo.collector.internal.agent;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends loaded classes through the transformers that are registered now. */
final class Retransformer {
    /** Each batch stops the host once, for a time that grows with its size. */
    private static final int BATCH = 500;

    private Retransformer() {}

    /** Returns the classes that the JVM refused to change, each with its reason. */
    static Map<Class<?>, Throwable> apply(Instrumentation jvm, List<Class<?>> classes) {
        Map<Class<?>, Throwable> refused = new HashMap<>();
        for (int from = 0; from < classes.size(); from += BATCH) {
            apply(jvm, classes.subList(from, Math.min(classes.size(), from + BATCH)), refused);
        }
        return refused;
    }

    /** One class that cannot be linked fails its whole batch, and the JVM does not say which. */
    private static void apply(Instrumentation jvm, List<Class<?>> batch, Map<Class<?>, Throwable> refused) {
        try {
            jvm.retransformClasses(batch.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            if (batch.size() == 1) {
                refused.put(batch.get(0), e);
            } else {
                apply(jvm, batch.subList(0, batch.size() / 2), refused);
                apply(jvm, batch.subList(batch.size() / 2, batch.size()), refused);
            }
        }
    }
}
