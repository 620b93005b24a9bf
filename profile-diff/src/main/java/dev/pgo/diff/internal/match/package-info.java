/** Says which method, block, edge and site of one build is which in another. It reads shapes, never counts. */
@NullMarked
package dev.pgo.diff.internal.match;

import org.jspecify.annotations.NullMarked;
