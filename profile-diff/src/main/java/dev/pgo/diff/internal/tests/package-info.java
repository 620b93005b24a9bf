/**
 * Compares two profiles test by test. {@code TestComparison} pairs the tests, {@code TestJudge} decides whether one grew
 * for certain, and {@code Blame} finds the method that made it grow.
 */
@NullMarked
package dev.pgo.diff.internal.tests;

import org.jspecify.annotations.NullMarked;
