/** What each test or benchmark cost, by method, and how a profile stores that. */
@NullMarked
package dev.pgo.format.internal.tests;

import org.jspecify.annotations.NullMarked;
