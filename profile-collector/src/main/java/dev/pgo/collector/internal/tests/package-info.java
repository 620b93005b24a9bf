/**
 * Charges work to the tests and benchmarks that cause it. {@code FrameworkHooks} makes the frameworks report each
 * start and end to {@code TestEvents}, and {@code Boundaries} marks where a thread's work changes hands in between.
 */
@NullMarked
package dev.pgo.collector.internal.tests;

import org.jspecify.annotations.NullMarked;
