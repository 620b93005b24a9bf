package dev.pgo.benchmarks.alignment;

/** What the scripted edits call. None of it changes what a program does. */
public final class Hooks {
    private Hooks() {}

    public static void log() {}

    public static boolean isDebugging() {
        return false;
    }
}
