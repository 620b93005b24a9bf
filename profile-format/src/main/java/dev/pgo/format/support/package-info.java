/**
 * What every module needs around profiles: the one exception for bad input, safe output files and globs.
 */
@NullMarked
package dev.pgo.format.support;

import org.jspecify.annotations.NullMarked;
