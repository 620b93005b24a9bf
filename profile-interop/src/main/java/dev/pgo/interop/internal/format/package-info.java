/** What a file format must implement, and what it is given to read. Each format has a package of its own. */
@NullMarked
package dev.pgo.interop.internal.format;

import org.jspecify.annotations.NullMarked;
