package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.plan.CountingScope;
import dev.pgo.collector.internal.plan.ProbePlan;

/** What instrumenting one class needs from the agent. Methods are numbered in the order of the class file. */
public interface ProbeContext extends CountingScope {
    /** Returns the layout of an array type, given its descriptor, as the runtime takes it. */
    int layoutOf(String arrayType);

    /** Returns whether work is charged to tests. */
    boolean measuresTests();

    /** Returns whether a class is part of a test framework, so that calls of it are not charged for the JDK's work. */
    boolean isFramework(String className);

    /** Returns the phases that an entry of the named method can start. */
    int[] phasesStartedBy(String methodName);

    /** Gives a method its ids. Asked again for the same method, it gives the same ones. */
    MethodIds register(int method, ProbePlan plan);

    /** Records that a method is left as it was. */
    void skip(int method, String methodName, String reason);

    /** Records that probes took a method past the size that HotSpot compiles. */
    void grewHuge(String methodName);
}
