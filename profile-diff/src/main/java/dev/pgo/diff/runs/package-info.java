/**
 * Statistics over runs, in which each profile is one observation: {@link dev.pgo.diff.runs.SetComparison} for two sets
 * of runs, and {@link dev.pgo.diff.runs.Stability} for one.
 */
@NullMarked
package dev.pgo.diff.runs;

import org.jspecify.annotations.NullMarked;
