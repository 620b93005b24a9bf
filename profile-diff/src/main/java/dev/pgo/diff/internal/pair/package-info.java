/** Pairs the methods of two builds, by name and then by content. Not API. */
@NullMarked
package dev.pgo.diff.internal.pair;

import org.jspecify.annotations.NullMarked;
