/** What blending gains and how far it lags, on a real compiler with a different input each day. */
@NullMarked
package dev.pgo.benchmarks.blend;

import org.jspecify.annotations.NullMarked;
