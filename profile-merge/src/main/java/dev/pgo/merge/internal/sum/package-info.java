/** Adds weighted profiles exactly, so that their order does not show. Not API. */
@NullMarked
package dev.pgo.merge.internal.sum;

import org.jspecify.annotations.NullMarked;
