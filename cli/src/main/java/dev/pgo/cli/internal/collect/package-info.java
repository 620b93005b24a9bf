/** Runs a command under the agent: its signals, its parts, and the profile that they make. */
@NullMarked
package dev.pgo.cli.internal.collect;

import org.jspecify.annotations.NullMarked;
