/** Compares allocation and native sites. Not API. */
@NullMarked
package dev.pgo.diff.internal.memory;

import org.jspecify.annotations.NullMarked;
