/**
 * The entry point of the {@code pgo} command.
 */
@NullMarked
package dev.pgo.cli;

import org.jspecify.annotations.NullMarked;
