/** A method's name: its parts, its key across builds, and how it is shown and searched, in each toolchain's syntax. */
@NullMarked
package dev.pgo.format.internal.name;

import org.jspecify.annotations.NullMarked;
