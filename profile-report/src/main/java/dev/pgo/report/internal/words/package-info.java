/** The words and figures that every report and message shares, so that they all say a thing the same way. */
@NullMarked
package dev.pgo.report.internal.words;

import org.jspecify.annotations.NullMarked;
