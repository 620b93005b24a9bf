/** Runs the user's command as the judge of {@code pgo bisect}. */
@NullMarked
package dev.pgo.cli.internal.bisect;

import org.jspecify.annotations.NullMarked;
