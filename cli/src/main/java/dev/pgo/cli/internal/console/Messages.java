package dev.pgo.cli.internal.console;

import dev.pgo.report.internal.words.SafeText;

/** Everything that is not a result: one line each on standard error, with control characters neutralised. */
public final class Messages {
    private Messages() {}

    /** Prints {@code pgo: MESSAGE}. */
    public static void say(String message) {
        line("pgo: " + message);
    }

    /** Prints {@code pgo: warning: MESSAGE}. */
    public static void warn(String message) {
        say("warning: " + message);
    }

    /** Prints a line without the prefix. */
    public static void line(String text) {
        System.err.println(SafeText.line(text));
    }
}
