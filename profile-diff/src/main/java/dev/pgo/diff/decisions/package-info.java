/** What a compiler decides differently from two profiles: by a model of its rules, or by its own logs. */
@NullMarked
package dev.pgo.diff.decisions;

import org.jspecify.annotations.NullMarked;
