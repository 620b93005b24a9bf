package dev.pgo.collector.internal.jdk;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** {@code jdk.internal.misc.Unsafe}. */
public final class MiscUnsafe {
    private MiscUnsafe() {}

    public static native MiscUnsafe getUnsafe();

    public native long objectFieldOffset(Class<?> type, String field);

    public native int getInt(Object base, long offset);

    public native long getLong(Object base, long offset);

    public native @Nullable Object getReference(Object base, long offset);

    public native boolean compareAndSetReference(Object base, long offset, @Nullable Object expected, Object value);

    public native long getAndAddLong(Object base, long offset, long delta);

    public native Object allocateInstance(Class<?> type) throws InstantiationException;

    public native Class<?> defineClass(
            String name,
            byte[] bytes,
            int offset,
            int length,
            @Nullable ClassLoader loader,
            @Nullable ProtectionDomain domain);
}
