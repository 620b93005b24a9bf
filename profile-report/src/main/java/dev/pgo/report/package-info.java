/** Renders the results of analyses as text, Markdown, JSON or HTML. Start at {@link dev.pgo.report.Reports}. */
@NullMarked
package dev.pgo.report;

import org.jspecify.annotations.NullMarked;
