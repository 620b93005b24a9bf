package dev.pgo.collector.internal.jdk;

import org.jspecify.annotations.Nullable;

/** The package-private side of {@link Class}. */
public final class LangClass {
    private LangClass() {}

    public native ReflectConstantPool getConstantPool();

    /** Unlike the public method, this never calls a security manager. */
    public native @Nullable ClassLoader getClassLoader0();
}
