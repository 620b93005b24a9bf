/** LLVM's instrumentation text format, in and out. */
@NullMarked
package dev.pgo.interop.internal.llvm;

import org.jspecify.annotations.NullMarked;
