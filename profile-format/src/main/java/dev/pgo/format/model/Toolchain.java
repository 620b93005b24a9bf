package dev.pgo.format.model;

/** The known values of {@link Header#toolchain()}. A newer file may hold others. */
public final class Toolchain {
    /** Collected by the pgo agent. */
    public static final String JVM = "jvm";

    /** LLVM instrumentation. */
    public static final String LLVM = "llvm";

    /** .NET's {@code .mibc}. */
    public static final String DOTNET = "dotnet";

    /** GraalVM Native Image's {@code .iprof}. */
    public static final String GRAALVM = "graalvm";

    private Toolchain() {}
}
