/** pgo's own {@code .prof} as one format among the others. Its reader and writer are in profile-format. */
@NullMarked
package dev.pgo.interop.internal.prof;

import org.jspecify.annotations.NullMarked;
