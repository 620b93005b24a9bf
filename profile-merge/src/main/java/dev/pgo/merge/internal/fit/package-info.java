/** Finds the weights with which a sum of scenarios overlaps a target most. {@code Fitter} is the way in. */
@NullMarked
package dev.pgo.merge.internal.fit;

import org.jspecify.annotations.NullMarked;
