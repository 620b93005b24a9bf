/**
 * Reads and writes {@code .prof} files. Start at {@link dev.pgo.format.ProfileReader} and {@link dev.pgo.format.ProfileWriter}.
 */
@NullMarked
package dev.pgo.format;

import org.jspecify.annotations.NullMarked;
