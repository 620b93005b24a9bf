/** The process's surroundings: its terminal, its standard streams and its caller's environment. */
@NullMarked
package dev.pgo.cli.internal.console;

import org.jspecify.annotations.NullMarked;
