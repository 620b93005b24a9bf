/** What instrumented code calls. The build moves these classes to {@code java.lang}, where every class loader finds them and HotSpot honours {@code @Stable} and {@code @ForceInline}. They use nothing but {@code java.base}, and no lambdas. */
@NullMarked
package dev.pgo.collector.internal.runtime;

import org.jspecify.annotations.NullMarked;
