/** Reads a method's bytecode into instructions, a flow graph and the shape that a profile stores. */
@NullMarked
package dev.pgo.collector.internal.code;

import org.jspecify.annotations.NullMarked;
