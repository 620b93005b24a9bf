/** Writes pprof's gzipped protocol buffer. */
@NullMarked
package dev.pgo.interop.internal.pprof;

import org.jspecify.annotations.NullMarked;
