/** What several modules work out from a profile: its call graph, the targets of virtual calls, and counts that are damaged. */
@NullMarked
package dev.pgo.format.internal.derived;

import org.jspecify.annotations.NullMarked;
