/** Finds input files, tells their format by content and hands each to its reader. */
@NullMarked
package dev.pgo.interop.internal.input;

import org.jspecify.annotations.NullMarked;
