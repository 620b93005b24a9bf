package dev.pgo.cli.programs;

import org.openjdk.jmh.annotations.Benchmark;

/** A JMH benchmark. */
public class SmallArray {
    @Benchmark
    public int[] operation() {
        return new int[4];
    }
}
