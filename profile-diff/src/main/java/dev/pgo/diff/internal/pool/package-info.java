/** The plain sum of a set of runs, which summaries and statistics over runs start from. */
@NullMarked
package dev.pgo.diff.internal.pool;

import org.jspecify.annotations.NullMarked;
