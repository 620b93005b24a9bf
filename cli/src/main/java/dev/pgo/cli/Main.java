package dev.pgo.cli;

import dev.pgo.cli.internal.command.PgoCommand;

/** The {@code pgo} command. */
public final class Main {
    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] args) {
        System.exit(PgoCommand.execute(args));
    }
}
