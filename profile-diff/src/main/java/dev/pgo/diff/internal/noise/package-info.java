/** The numerical side of statistics over runs: runs as rows of numbers, their scale, their spread and the tests. */
@NullMarked
package dev.pgo.diff.internal.noise;

import org.jspecify.annotations.NullMarked;
