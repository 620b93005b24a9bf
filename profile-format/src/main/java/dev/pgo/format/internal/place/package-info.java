/** Lines up the records of sample profiles, which list only the places that were sampled. */
@NullMarked
package dev.pgo.format.internal.place;

import org.jspecify.annotations.NullMarked;
