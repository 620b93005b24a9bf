/** Checks what pgo reads and writes against llvm-profdata, clang and pprof. */
@NullMarked
package dev.pgo.benchmarks.interop;

import org.jspecify.annotations.NullMarked;
