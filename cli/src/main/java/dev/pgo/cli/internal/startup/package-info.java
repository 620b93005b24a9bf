/** Makes the command start quickly. */
@NullMarked
package dev.pgo.cli.internal.startup;

import org.jspecify.annotations.NullMarked;
