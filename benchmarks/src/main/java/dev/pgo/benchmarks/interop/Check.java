package dev.pgo.benchmarks.interop;

/** One row of the table. */
record Check(String name, String found, boolean passed) {}
