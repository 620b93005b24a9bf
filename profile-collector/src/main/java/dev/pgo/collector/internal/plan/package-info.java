/** Decides what to count in a method, and solves every other count from that. */
@NullMarked
package dev.pgo.collector.internal.plan;

import org.jspecify.annotations.NullMarked;
