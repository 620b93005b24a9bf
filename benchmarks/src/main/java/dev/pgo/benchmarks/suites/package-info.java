/** The gate on real test suites and a JMH jar: false alarms, planted regressions, order, and cost under build tools. */
@NullMarked
package dev.pgo.benchmarks.suites;

import org.jspecify.annotations.NullMarked;
