/** Adds up what a file lists piece by piece, such as stacks or keyed counts, into the records of a profile. */
@NullMarked
package dev.pgo.interop.internal.tally;

import org.jspecify.annotations.NullMarked;
