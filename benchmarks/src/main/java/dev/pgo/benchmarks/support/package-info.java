/** What every benchmark needs: places, published jars, and child processes. */
@NullMarked
package dev.pgo.benchmarks.support;

import org.jspecify.annotations.NullMarked;
