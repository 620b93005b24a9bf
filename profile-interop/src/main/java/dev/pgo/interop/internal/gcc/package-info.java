/**
 * GCC 9 to 16: folders of {@code .gcda} files, which hold counts, and the {@code .gcno} files that give them names, flow
 * graphs and lines. {@code gcc/gcov-io.h} in GCC's sources describes both.
 */
@NullMarked
package dev.pgo.interop.internal.gcc;

import org.jspecify.annotations.NullMarked;
