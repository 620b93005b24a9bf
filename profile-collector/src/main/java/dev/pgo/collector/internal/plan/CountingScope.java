package dev.pgo.collector.internal.plan;

/** What a measurement counts beside blocks and receivers. */
public interface CountingScope {
    /** Returns whether allocation and native sites are wanted. */
    boolean measuresMemory();

    /** Returns whether work inside the JDK is wanted. */
    boolean measuresJdk();

    /** Returns whether the class of this internal name is sure to be measured, and so to book its own calls. */
    boolean measures(String className);

    /** Returns how many figures a call of the JDK is charged: none, work, or work, objects and bytes. */
    default int meters() {
        return !measuresJdk() ? 0 : measuresMemory() ? 3 : 1;
    }
}
