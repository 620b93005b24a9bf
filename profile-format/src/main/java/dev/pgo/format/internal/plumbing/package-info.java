/** Files that are replaced whole, reading ahead, times as users type them, and what may be kept of a command line. */
@NullMarked
package dev.pgo.format.internal.plumbing;

import org.jspecify.annotations.NullMarked;
