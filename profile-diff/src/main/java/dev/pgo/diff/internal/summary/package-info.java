/** The inside of one method, by offset and line, for reports. Not API. */
@NullMarked
package dev.pgo.diff.internal.summary;

import org.jspecify.annotations.NullMarked;
