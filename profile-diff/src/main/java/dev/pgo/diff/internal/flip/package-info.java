/** A model of what compilers decide from a profile, and of how sure the evidence is. Not API. */
@NullMarked
package dev.pgo.diff.internal.flip;

import org.jspecify.annotations.NullMarked;
