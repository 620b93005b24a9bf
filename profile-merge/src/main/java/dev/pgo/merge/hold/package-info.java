/** The account of a hold: which methods gave up their published records, and why. */
@NullMarked
package dev.pgo.merge.hold;

import org.jspecify.annotations.NullMarked;
