/** What the templates are filled with. */
@NullMarked
package dev.pgo.report.internal.html.view;

import org.jspecify.annotations.NullMarked;
