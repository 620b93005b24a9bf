package dev.pgo.collector.internal.probe;

/** What instrumenting the JDK's classes needs from the agent. */
public interface JdkContext {
    /** Returns whether allocations are wanted. */
    boolean measuresMemory();

    /** Returns whether work is charged to tests. */
    boolean measuresTests();

    /** Returns the layout of an array type, given its descriptor, as the runtime takes it. */
    int layoutOf(String arrayType);

    /** Returns the id under which the runtime keeps the size of a class's instances. */
    int sizeIdOf(String className);
}
