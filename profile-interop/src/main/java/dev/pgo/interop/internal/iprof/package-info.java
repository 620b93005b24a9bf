/** GraalVM Native Image's {@code .iprof}, in and out. */
@NullMarked
package dev.pgo.interop.internal.iprof;

import org.jspecify.annotations.NullMarked;
