/** What one profile, or the sum of several runs, holds. Start at {@link dev.pgo.diff.summary.Summarizer}. */
@NullMarked
package dev.pgo.diff.summary;

import org.jspecify.annotations.NullMarked;
