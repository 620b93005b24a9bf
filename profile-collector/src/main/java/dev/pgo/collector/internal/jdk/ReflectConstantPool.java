package dev.pgo.collector.internal.jdk;

/** {@code jdk.internal.reflect.ConstantPool}. */
public final class ReflectConstantPool {
    /** The kinds of entry that the agent asks for. */
    public enum Tag {
        METHODREF,
        INTERFACEMETHODREF
    }

    private ReflectConstantPool() {}

    public native int getSize();

    public native Tag getTagAt(int index);

    /** Returns the owner, name and descriptor. */
    public native String[] getMemberRefInfoAt(int index);
}
