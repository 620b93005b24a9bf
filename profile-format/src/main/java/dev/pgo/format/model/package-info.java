/**
 * The immutable profile model that every toolchain shares. Every count is an unsigned 64-bit number: see {@link dev.pgo.format.model.Unsigned}.
 */
@NullMarked
package dev.pgo.format.model;

import org.jspecify.annotations.NullMarked;
