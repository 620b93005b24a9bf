/** LLVM's instrumentation profiles: raw files in, and indexed files and text in and out. */
@NullMarked
package dev.pgo.interop.internal.llvm;

import org.jspecify.annotations.NullMarked;
