/** The JSON that a page's script draws from, cut to what a page has room for. */
@NullMarked
package dev.pgo.report.internal.html.data;

import org.jspecify.annotations.NullMarked;
