/** What a reader of a build's code implements, in whichever module it lies. */
@NullMarked
package dev.pgo.format.internal.build;

import org.jspecify.annotations.NullMarked;
