/** Aligns the blocks, edges, calls and sites of two versions of one method. Not API. */
@NullMarked
package dev.pgo.diff.internal.align;

import org.jspecify.annotations.NullMarked;
