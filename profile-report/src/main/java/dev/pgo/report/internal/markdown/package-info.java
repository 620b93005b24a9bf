/** Lays a document out as GitHub-flavoured Markdown. */
@NullMarked
package dev.pgo.report.internal.markdown;

import org.jspecify.annotations.NullMarked;
