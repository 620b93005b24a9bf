/** How much machine code changes from one profile update to the next, with real compilers. */
@NullMarked
package dev.pgo.benchmarks.churn;

import org.jspecify.annotations.NullMarked;
