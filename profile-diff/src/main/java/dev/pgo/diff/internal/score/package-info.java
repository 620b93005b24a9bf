/**
 * Turns paired counts into overlaps, distances and causes. Not API.
 *
 * <p>A diff runs mostly before the JIT has compiled it. A loop over all methods therefore has a single call as its
 * body, which is compiled long before the loop would be, and no pass is made whose result nobody asked for.
 */
@NullMarked
package dev.pgo.diff.internal.score;

import org.jspecify.annotations.NullMarked;
