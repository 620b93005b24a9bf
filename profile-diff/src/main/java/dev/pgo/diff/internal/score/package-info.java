/** Turns paired counts into overlaps, distances and causes. Not API. */
@NullMarked
package dev.pgo.diff.internal.score;

import org.jspecify.annotations.NullMarked;
