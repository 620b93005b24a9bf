/**
 * Reads the code of a clang or rustc build from LLVM's text IR, as it stands just before its counters are lowered. A
 * dump is read once, line by line, and only the flow graphs are kept.
 */
@NullMarked
package dev.pgo.interop.internal.llvm.ir;

import org.jspecify.annotations.NullMarked;
