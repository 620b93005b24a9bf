/** Finds the source lines that a report quotes. */
@NullMarked
package dev.pgo.report.internal.source;

import org.jspecify.annotations.NullMarked;
