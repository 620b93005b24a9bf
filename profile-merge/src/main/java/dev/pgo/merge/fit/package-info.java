/** The account of a fit: how well scenarios cover a target, with which weights, and what they leave untrained. */
@NullMarked
package dev.pgo.merge.fit;

import org.jspecify.annotations.NullMarked;
