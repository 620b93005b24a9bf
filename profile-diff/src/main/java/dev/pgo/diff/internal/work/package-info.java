/** Counts the instructions in one profile, and charges them to methods and calls. Not API. */
@NullMarked
package dev.pgo.diff.internal.work;

import org.jspecify.annotations.NullMarked;
