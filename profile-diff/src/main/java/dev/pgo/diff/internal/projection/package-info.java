/**
 * Puts the counts of one version of a method on the code of another. {@link
 * dev.pgo.diff.internal.projection.Projection} is the way in for diffs, blends and {@code --onto}. Not API.
 */
@NullMarked
package dev.pgo.diff.internal.projection;

import org.jspecify.annotations.NullMarked;
