package dev.pgo.cli.internal.command;

import picocli.CommandLine.Command;

/** {@code pgo collect}. */
@Command(name = "collect")
public final class CollectCommand {}
