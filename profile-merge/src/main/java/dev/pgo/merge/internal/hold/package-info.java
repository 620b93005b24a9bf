/** Decides, method by method, between the published record and the fresh one. */
@NullMarked
package dev.pgo.merge.internal.hold;

import org.jspecify.annotations.NullMarked;
