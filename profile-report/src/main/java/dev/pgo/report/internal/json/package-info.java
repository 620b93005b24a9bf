/**
 * The view of each result as data: records whose components are the fields of its JSON, and the writer that walks them.
 * The schemas in {@code docs/schemas} describe them.
 */
@NullMarked
package dev.pgo.report.internal.json;

import org.jspecify.annotations.NullMarked;
