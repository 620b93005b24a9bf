/** What sums, blends and holds share. */
@NullMarked
package dev.pgo.merge.internal;

import org.jspecify.annotations.NullMarked;
