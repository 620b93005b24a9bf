/** What many windows leave behind in a JVM: heap, metaspace, and speed beside JVMs that were never attached. */
@NullMarked
package dev.pgo.benchmarks.attach;

import org.jspecify.annotations.NullMarked;
