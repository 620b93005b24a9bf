/** Work, which is bytecode instructions executed: where a profile spends it, and how it changed. Unlike overlap, it is an amount and no share. */
@NullMarked
package dev.pgo.diff.work;

import org.jspecify.annotations.NullMarked;
