/** Adds weighted profiles exactly, so that their order does not show. Every sum in the product is made here. */
@NullMarked
package dev.pgo.format.internal.sum;

import org.jspecify.annotations.NullMarked;
