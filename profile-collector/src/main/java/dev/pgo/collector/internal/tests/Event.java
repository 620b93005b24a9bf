package dev.pgo.collector.internal.tests;

/** What a framework reports. Each constant says which of the framework's objects come with it. */
enum Event {
    /** Tests are about to run. */
    READY,
    /** The JUnit Platform's {@code TestDescriptor}, which may be a container's. It can come twice for one test. */
    PLATFORM_STARTED,
    /** The descriptor and its {@code TestExecutionResult}. */
    PLATFORM_FINISHED,
    /** The descriptor. */
    PLATFORM_SKIPPED,
    /** JUnit 4's {@code Description}. */
    JUNIT4_STARTED,
    /** The {@code Failure}. */
    JUNIT4_FAILED,
    /** The {@code Failure} of an assumption. */
    JUNIT4_ABORTED,
    /** The description. */
    JUNIT4_FINISHED,
    /** JMH's {@code BenchmarkParams} and {@code IterationParams}, and the name of the benchmark method. */
    ITERATION_STARTED,
    ITERATION_FINISHED,
    ITERATION_FAILED
}
