/** What profile-diff keeps to itself and to pgo's other modules. Not API. */
@NullMarked
package dev.pgo.diff.internal;

import org.jspecify.annotations.NullMarked;
