/** Lays a document out for a terminal. */
@NullMarked
package dev.pgo.report.internal.text;

import org.jspecify.annotations.NullMarked;
