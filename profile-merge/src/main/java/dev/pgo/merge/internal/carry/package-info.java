/** Moves the counts of older builds onto the newest code. Not API. */
@NullMarked
package dev.pgo.merge.internal.carry;

import org.jspecify.annotations.NullMarked;
