/**
 * One class for each command: it parses options, calls one library entry point and renders the result.
 */
@NullMarked
package dev.pgo.cli.internal.command;

import org.jspecify.annotations.NullMarked;
