/** The statistics that diffs, holds and bisects share: scale, hot set, median and Welch's test. Not API. */
@NullMarked
package dev.pgo.diff.internal.stats;

import org.jspecify.annotations.NullMarked;
