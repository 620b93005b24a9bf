/** Reports as single HTML files. Templates lay out the words and tables; the page's script draws the charts from JSON. */
@NullMarked
package dev.pgo.report.internal.html;

import org.jspecify.annotations.NullMarked;
