/** Takes JVM method names apart. Not API. */
@NullMarked
package dev.pgo.diff.internal.name;

import org.jspecify.annotations.NullMarked;
