/** What a user's patterns pick from a profile: the methods to look at, and the one that counts operations. */
@NullMarked
package dev.pgo.diff.internal.select;

import org.jspecify.annotations.NullMarked;
