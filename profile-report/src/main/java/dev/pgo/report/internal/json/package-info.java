/** The JSON reports. The schemas in {@code docs/schemas} describe them. */
@NullMarked
package dev.pgo.report.internal.json;

import org.jspecify.annotations.NullMarked;
