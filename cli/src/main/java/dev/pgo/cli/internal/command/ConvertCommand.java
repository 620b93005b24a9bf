package dev.pgo.cli.internal.command;

import picocli.CommandLine.Command;

/** {@code pgo convert}. */
@Command(name = "convert")
public final class ConvertCommand {}
