/** Reads and writes pprof's protocol buffer, which is also Go's {@code default.pgo}. */
@NullMarked
package dev.pgo.interop.internal.pprof;

import org.jspecify.annotations.NullMarked;
