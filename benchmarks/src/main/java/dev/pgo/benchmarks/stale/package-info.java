/** What a stale profile costs on a program's next release, and what carrying it wins back. The judge is the compiler. */
@NullMarked
package dev.pgo.benchmarks.stale;

import org.jspecify.annotations.NullMarked;
