/**
 * Tells which profiles are of one program, and which of those are of one build. Blends, holds, diffs and warnings all ask
 * here.
 */
@NullMarked
package dev.pgo.diff.internal.programs;

import org.jspecify.annotations.NullMarked;
