package dev.pgo.cli.internal.collect;

import java.io.IOException;

/** What {@code collect} measures: a command, or a running JVM. */
public interface Source {
    /** Measures once, writes the profile, and returns the exit status. */
    int record(Destination destination) throws IOException, InterruptedException;

    /** Returns whether the latest measurement holds a failed test, which explains a status other than 0. */
    default boolean sawFailedTest() {
        return false;
    }
}
