package dev.pgo.cli.internal.command;

import picocli.CommandLine.Command;

/** {@code pgo merge}. */
@Command(name = "merge")
public final class MergeCommand {}
