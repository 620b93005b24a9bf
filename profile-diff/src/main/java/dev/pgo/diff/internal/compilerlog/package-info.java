/** Readers of the logs in which compilers tell their decisions, and the comparison of two such logs. Not API. */
@NullMarked
package dev.pgo.diff.internal.compilerlog;

import org.jspecify.annotations.NullMarked;
